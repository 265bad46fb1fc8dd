"""A path that repeats a label is one answer, even where the spec calls it an `order`."""

from itertools import product
from pathlib import Path

from drillbook.generator.spec.bank import Bank
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.marks import mark_variant


def test_only_the_most_probable_path_is_correct():
    spec = Bank().load_file(Path(__file__).with_name("viterbi.yaml"))
    variant = Variant(spec, {"p": 0.7, "nn": 0.2, "vn": 0.9, "en": 0.8, "ev": 0.3})
    # N V N has 0.7 * 0.8 * (0.8 * 0.7) * (0.9 * 0.8) = 0.226, and no other path has 0.02.
    paths = [" ".join(tags) for tags in product("NV", repeat=3)]
    verdicts = {path: mark_variant(variant, {"c": path})[2].verdict for path in paths}
    assert [path for path, verdict in verdicts.items() if verdict == "correct"] == ["N V N"]
