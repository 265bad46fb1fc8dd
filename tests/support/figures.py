"""One figure of each kind that problems and reports draw."""

from drillbook.generator.content.figures.model import Plot, Series
from drillbook.generator.library.figures import (
    build_bars,
    build_boundary,
    build_gaussian,
    build_line,
    build_plot,
    build_points,
    build_tree_diagram,
)

TENNIS_TREE = {
    "test": "Outlook",
    "branches": {
        "sunny": {"test": "Humidity", "branches": {"very high": "no", "≤ 75%": "yes"}},
        "overcast": "yes",
        "rain": {"test": "Wind & $x_1", "branches": {"strong": "no", "weak": "yes", "none": "yes"}},
    },
}
TRAINING_SIZES = [100, 200, 400, 800, 1600]
FIGURES = {
    "roc": build_plot(
        [
            build_line([0, 0, 0.2, 0.2, 0.6, 1], [0, 0.4, 0.4, 0.8, 1, 1], "Model", marked=True),
            build_line([0, 1], [0, 1], "Chance", dashed=True),
        ],
        "A ROC curve.",
        "False positive rate",
        "True positive rate",
    ),
    "tree": build_tree_diagram(TENNIS_TREE),
    "scatter": build_plot(
        [
            build_points([1, 2, 2.1, 2, 1], [1, 3, 3.1, 2.8, 1], "Class +1", list("ABCDE")),
            build_points([4, 5, 6], [-1, 2, 4], "Class −1", ["x₁", "query", "far corner"]),
            build_boundary(2, -1, -4, "Boundary"),
        ],
        "Two classes and a boundary.",
        "x₁",
        "x₂",
    ),
    "bells": build_plot(
        [
            build_gaussian(73, 6.2, "yes"),
            build_gaussian(80, 9, "no"),
            build_gaussian(60, 4, "maybe"),
        ],
        "Three densities.",
        "Temperature (°F)",
        "Density",
    ),
    "grouped": build_plot(
        [
            build_bars({"ill": 0.1, "not ill": 0.9}, "Prior"),
            build_bars({"not ill": 0.35, "ill": 0.65}, "Posterior"),
        ],
        "Prior and posterior.",
        y_label="Probability",
        y_range=[0, 1],
    ),
    "learning": build_plot(
        [
            build_line(TRAINING_SIZES, [0.02, 0.05, 0.08, 0.1, 0.11], "Training", marked=True),
            build_line(TRAINING_SIZES, [0.6, 0.3, 0.22, 0.16, 0.14], "Validation", marked=True),
        ],
        "Learning curves.",
        "Training examples",
        "Error",
        y_range=[0, 0.4],
    ),
    "histogram": Plot(
        (
            Series(
                "bars",
                tuple((5 + 10 * n, y) for n, y in enumerate([0, 1, 3, 2, 8, 13, 21, 9, 4, 2])),
            ),
        ),
        "Marks.",
        "Mark (%)",
        "Students",
    ),
    "mistakes": build_plot(
        [build_bars({f"likelihood_for_posterior{n}": n % 4 for n in range(14)})],
        "Mistakes.",
        y_label="Students",
    ),
}
