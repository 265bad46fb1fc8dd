import pytest

from drillbook.generator.variant.accepted_range import AcceptedRange


@pytest.mark.parametrize("number, figures", [(0.91, 2), (0.96, 2), (0.995, 3)])
def test_a_number_below_a_power_of_ten_is_not_a_truncation_of_one_above(number, figures):
    accepted_range = AcceptedRange(1.003, 0.0, 3)
    assert not accepted_range.accepts(number, figures)
    assert not accepted_range.is_coarse(number, figures)
