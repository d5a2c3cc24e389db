from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metricsgui.model import InputError, Matrix
from metricsgui.model.editing.published import LISTED, Group, Published
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.text.published import finding, parse_rounded


def paper(positives, negatives, sensitivity, specificity):
    return Published.of(positives, negatives, *map(parse_rounded, (sensitivity, specificity)))


def test_one_table_fits_the_worked_case():
    assert paper(45, 55, "0.89", "0.91").tables() == [Matrix(40, 5, 5, 50)]


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("0.9", "0.85", "0.95"),
        ("0,90", "0.895", "0.905"),
        (".900", "0.8995", "0.9005"),
        ("0·90", "0.895", "0.905"),
        ("90 %", "0.895", "0.905"),
        ("90", "0.895", "0.905"),
        ("90,0\u00a0%", "0.8995", "0.9005"),
        ("0.9%", "0.0085", "0.0095"),
        ("1", "0.995", "1"),
        ("1.0", "0.95", "1"),
        ("0", "0", "0.005"),
    ],
)
def test_the_digits_typed_set_the_rounding(text, low, high):
    assert parse_rounded(text).limits == (Fraction(low), Fraction(high))


@pytest.mark.parametrize("text", ["", "%", ".", "high", "-0.2", "101", "0.8.9", "1e-999999"])
def test_other_text_is_refused(text):
    with pytest.raises(InputError):
        parse_rounded(text)


def test_a_half_may_have_been_rounded_either_way():
    assert [list(Group(8, parse_rounded(t)).fitting) for t in ("0.87", "0.88")] == [[7], [7]]


@given(st.integers(1, 400), st.integers(1, 3), st.floats(0, 1))
def test_the_counts_are_those_that_round_to_the_figure(size, places, share):
    printed = Decimal(f"{share:.{places}f}")
    expected = [
        count
        for count in range(size + 1)
        for ways in [(ROUND_HALF_UP, ROUND_HALF_DOWN)]
        if any((Decimal(count) / size).quantize(printed, way) == printed for way in ways)
    ]
    assert list(Group(size, parse_rounded(str(printed))).fitting) == expected


def test_huge_groups_are_counted_and_not_listed():
    figures = paper(10**15, 10**15, "0.9", "0.8")
    assert figures.table_count == (10**14 + 1) ** 2
    assert len(figures.tables()) == LISTED
    assert figures.tables()[0] == Matrix(9 * 10**14, 10**14, 2 * 10**14, 8 * 10**14)
    assert "the 100 closest" in finding(figures, EXAMPLES["covid"])


def test_a_misfit_names_the_nearest_counts_and_a_likely_slip():
    words = finding(paper(10, 100, "0.85", "0.90"), EXAMPLES["covid"]).replace("\u00a0", " ")
    assert "Of 10 cases of “Sick”, 8 right would be 80 % and 9 would be 90 %." in words
    assert "exchanged" in words


def test_an_empty_group_is_refused():
    with pytest.raises(InputError, match="at least one"):
        paper(0, 55, "0.89", "0.91")
