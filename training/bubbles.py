"""Compose the ink of a bubble."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from training.pen import INK_PIXELS_PER_MM, Pen, draw_freehand, draw_polyline

# The ink is larger than a crop, because a cancelling X extends past the crop's margin.
BUBBLE_INK_SIZE_MM = 14

# The class of BUBBLE_CLASSES that each kind of mark belongs to.
CLASS_BY_MARK = {
    "empty": "empty",
    "stray-dot": "empty",
    "fill": "fill",
    "tick": "tick",
    "cross": "cross",
    "crossed-out": "cancelled",
    "erased": "erased",
    "circled": "other",
    "stroke": "other",
    "partial-fill": "other",
    "struck-fill": "other",
    "scribbled-out": "other",
}


def compose_bubble(
    rng: np.random.Generator, pen: Pen, mark: str, diameter_mm: float = 4.5
) -> Image.Image:
    """Return `mark`, a key of CLASS_BY_MARK, centred in a square of BUBBLE_INK_SIZE_MM."""
    size = BUBBLE_INK_SIZE_MM * INK_PIXELS_PER_MM
    ink = Image.new("L", (size, size))
    radius = diameter_mm * INK_PIXELS_PER_MM / 2

    def draw_stroke(vertices, scale: float, jitter: float = 0.1) -> None:
        """Draw `vertices`, given in units of `scale` times the bubble's radius."""
        points = np.array(vertices) * scale + rng.normal(0, jitter, (len(vertices), 2))
        draw_freehand(rng, ink, size / 2 + radius * points, pen.width)

    def draw_cross(scale: float) -> None:
        draw_stroke([(-1, -1), (1, 1)], scale, 0.13)
        draw_stroke([(1, -1), (-1, 1)], scale, 0.13)

    def draw_fill(scale: float, offset: float = 0.05) -> None:
        if rng.random() < 0.15:  # A solid disc, as from a felt-tip pen.
            centre = size / 2 + radius * rng.normal(0, offset, 2)
            radii = radius * scale * rng.uniform(0.92, 1.08, 2)
            ImageDraw.Draw(ink).ellipse([*(centre - radii), *(centre + radii)], 255)
            return
        count = max(4, round(2 * radius * scale / pen.width * rng.uniform(0.8, 3)))
        if rng.random() < 0.5:
            y = np.linspace(-0.95, 0.95, count)
            points = np.sqrt(1 - y**2) * (-1) ** np.arange(count) + 1j * y
        else:
            turns = np.linspace(0, 1, count * 6)
            points = turns * np.exp(1j * turns * count * 2.2)
        points = points * scale * np.exp(1j * rng.uniform(0, np.pi))
        points += offset * np.exp(1j * rng.uniform(0, 2 * np.pi))
        vertices = np.column_stack([points.real, points.imag])
        vertices += rng.normal(0, 0.035, vertices.shape)
        draw_polyline(ink, size / 2 + radius * vertices, pen.width)

    if mark in ("fill", "crossed-out", "erased", "struck-fill"):
        draw_fill(rng.uniform(0.68, 1.15))
    match mark:
        case "stray-dot":
            point = size / 2 + radius * rng.uniform(-1, 1, (1, 2))
            draw_polyline(ink, point, pen.width * rng.uniform(0.7, 1.1))
        case "tick":
            reach = rng.uniform(0.8, 1.6)
            vertices = [(-0.7, -0.05), (-0.2, 0.65), (rng.uniform(0.6, 1) * reach, -reach)]
            mirror = -1 if rng.random() < 0.07 else 1
            draw_stroke(np.array(vertices) * (mirror, 1), rng.uniform(0.75, 1.25))
        case "cross":
            draw_cross(rng.uniform(0.5, 1.35))
        case "crossed-out":
            draw_cross(rng.uniform(1.15, 2))
        case "erased":
            residue = rng.uniform(0.08, 0.25) / pen.darkness
            ink = ink.filter(ImageFilter.GaussianBlur(rng.uniform(1, 4)))
            ink = ink.point(lambda level: level * residue)
        case "circled":
            angles = np.linspace(0, rng.uniform(5.5, 7), 16) + rng.uniform(0, 2 * np.pi)
            circle = np.column_stack([np.cos(angles), np.sin(angles)])
            draw_stroke(circle, rng.uniform(1.25, 1.7), 0.04)
        case "stroke" | "struck-fill":
            angle = rng.uniform(0, np.pi)
            end = np.array([np.cos(angle), np.sin(angle)])
            draw_stroke([-end, end], rng.uniform(0.6 if mark == "stroke" else 1.6, 2.2))
        case "partial-fill":
            draw_fill(rng.uniform(0.22, 0.45), rng.uniform(0, 0.5))
        case "scribbled-out":
            if rng.random() < 0.5:
                draw_fill(1)
            else:
                draw_cross(1)
            levels = enumerate(np.linspace(-0.8, 0.8, rng.integers(5, 14)))
            zigzag = np.array([((-1) ** index, y) for index, y in levels])
            draw_stroke(zigzag[:, :: rng.choice((1, -1))], rng.uniform(1.3, 1.9), 0.15)
    return ink
