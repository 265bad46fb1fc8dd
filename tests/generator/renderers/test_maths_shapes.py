"""Formulas that differ only in their numbers share one conversion."""

import re

import pytest
from math_core import LatexToMathML

from drillbook.common.errors import SpecError
from drillbook.generator.content.maths import cache_by_shape, to_mathml

SHAPES = (
    r"\frac{N}{N} + N", r"\frac N N", r"\fracN x", "x^N_N", "x^ N y", "x_{N}^{N}", r"\sqrt[N]{N}",
    r"\text{N of N}", r"\mathbf{N} N", r"\hat N", "N.N.N", "N,N", "N N", ".N", r"a\hspace{Nem}b",
    r"\begin{pmatrix}N & N\\N & -N\end{pmatrix}", "x7305918264000 + N", r"\{N\}",
)  # fmt: skip


def list_leaves(markup):
    return re.findall(r"<(m[a-z]+)( width=[^>]*)?[^>]*>([^<]*)", markup)


@pytest.mark.parametrize("shape", SHAPES)
def test_cached_conversion_equals_direct_conversion(shape):
    for first_number in (7, 12, 305):
        numbers = iter(range(first_number, first_number + 9))
        tex = re.sub("N", lambda _, numbers=numbers: str(next(numbers)), shape)
        expected = LatexToMathML().convert_with_local_state(tex, displaystyle=False)
        assert list_leaves(to_mathml(tex, False)) == list_leaves(expected)


def test_one_shape_is_converted_once():
    calls = []
    convert = cache_by_shape(lambda tex, display: calls.append(tex) or f"[{tex}]")
    assert convert(r"\frac{3}{14}", True) == r"[\frac{3}{14}]"
    assert convert(r"\frac{0.25}{9}", True) == r"[\frac{0.25}{9}]"
    assert len(calls) == 1


def test_error_quotes_the_original_numbers():
    with pytest.raises(SpecError, match=re.escape(r"$\nothing{12}$")):
        to_mathml(r"\nothing{12}", False)
