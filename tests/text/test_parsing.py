import contextlib
import math
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metricsgui.model import InputError, Matrix
from metricsgui.text import numbers, parsing
from metricsgui.text.language import set_language
from metricsgui.text.pasted_matrix import ARRANGEMENTS, likely_arrangement, parse_counts

languages = pytest.mark.parametrize("code", ["en", "es"])


@languages
@pytest.mark.parametrize(
    ("text", "share"),
    [
        ("2 %", 0.02),
        ("2", 0.02),
        ("0,144 %", 0.00144),
        ("0.01", 0.0001),
        ("1 in 50", 0.02),
        ("1 de cada 50", 0.02),
        ("144/100000", 0.00144),
        ("144 in 100,000", 0.00144),
        ("144 por 100.000", 0.00144),
        ("1,125 %", 0.01125),
    ],
)
def test_prevalences(code, text, share):
    set_language(code)
    assert parsing.parse_share(text) == share


@pytest.mark.parametrize("text", ["", "abc", "-1", "101", "1/0", "3 in 2", "nan", "1e999", "1,2,3"])
def test_bad_prevalences(text):
    with pytest.raises(InputError):
        parsing.parse_share(text)


@pytest.mark.parametrize("text", ["9087", "9,087", "9.087", "9 087", " 9087.0 ", "9.087e3"])
def test_counts(text):
    assert parsing.parse_count(text, "TN") == 9087


@pytest.mark.parametrize("text", ["", "-3", "2.5", "0,500", "ten", "1e16", "12 34"])
def test_bad_counts(text):
    with pytest.raises(InputError):
        parsing.parse_count(text, "TN")


def test_a_cost_that_could_be_a_thousand_times_off_is_refused():
    with pytest.raises(InputError, match="two ways"):
        parsing.parse_amount("1,000")
    assert parsing.parse_amount("1,000.5") == parsing.parse_amount("1.000,5") == 1000.5
    assert parsing.parse_amount("2,5") == 2.5


@languages
@given(st.floats(allow_nan=False), st.integers(0, 10**15))
def test_what_is_shown_reads_back(code, threshold, count):
    set_language(code)
    assert parsing.parse_threshold(numbers.exact(threshold)) == threshold
    assert parsing.parse_count(numbers.count(count), "TP") == count


@given(st.integers(0, 400), st.sampled_from([16, 80, 400, 2000]))
def test_a_half_is_rounded_up_as_by_hand(part, whole):
    by_hand = (Decimal(part) / whole).quantize(Decimal("0.001"), ROUND_HALF_UP)
    assert numbers.decimal(part / whole) == str(by_hand)
    assert numbers.decimal(-part / whole).lstrip("−") == str(by_hand)
    assert numbers.percent(13 / 16) == "81.3\u00a0%"
    assert numbers.number(math.nextafter(0.9995, 0)) == "0.9995"


def test_rounding_never_shows_a_false_zero_or_one():
    shown = [numbers.number(x) for x in (0.99984, 0.00004, -1e-17, math.inf, math.nan)]
    assert shown == ["0.9998", "0.00004", "0.000", "∞", "undefined"]
    assert numbers.percent(0.99984) == "99.98\u00a0%"


@given(st.floats(1e-9, 1 - 1e-9))
def test_natural_frequencies_are_close(share):
    part, whole = numbers.small_fraction(share)
    assert abs(part / whole - share) <= 0.09 * min(share, 1 - share)


@pytest.mark.parametrize(
    "text",
    [
        "18\t13\r\n16\t33\r\n",
        "[[18 13] [16 33]]",
        "[[18 13]\n [16 33]]",
        "array([[18, 13],\n       [16, 33]], dtype=int64)",
        "18,13\n16,33",
        "18;13\n16;33",
        "18 13 16 33",
        "\tTest +\tTest −\nSick\t18\t13\nHealthy\t16\t33",
        "\t+\t-\tTotal\nSick\t18\t13\t31\nWell\t16\t33\t49\nTotal\t34\t46\t80",
        "| | pos | neg |\n|---|---|---|\n| pos | 18 | 13 |\n| neg | 16 | 33 |",
        "col_0   0   1\nrow_0\n0      18  13\n1      16  33",
    ],
)
def test_pasted_tables(text):
    assert parse_counts(text) == (18, 13, 16, 33)


@pytest.mark.parametrize("text", ["", "1 2 3", "1 2\n3 -4", "0 0\n0 0", "1 2 9\n3 4 9\n5 6 9"])
def test_pasted_text_that_is_no_two_by_two(text):
    with pytest.raises(InputError):
        parse_counts(text)


@pytest.mark.parametrize(
    "text",
    [
        "\tDisease\tNo disease\nTest positive\t231\t32\nTest negative\t27\t54",
        "\tTest +\tTest -\nSick\t231\t27\nHealthy\t32\t54",
        ";Da negativo;Da positivo\nSano;54;32\nEnfermo;27;231",
        "231 27\n32 54",
    ],
)
def test_headings_suggest_the_arrangement(text):
    assert likely_arrangement(text).matrix(parse_counts(text)) == Matrix(231, 27, 32, 54)


def test_arrangements():
    assert likely_arrangement("[[18 13] [16 33]]").matrix((18, 13, 16, 33)) == Matrix(
        33, 16, 13, 18
    )
    assert ARRANGEMENTS[2].matrix((231, 32, 27, 54)) == Matrix(tp=231, fn=27, fp=32, tn=54)


@settings(max_examples=400)
@given(st.text("0123456789.,;[]() \t\n-−+e%/in∞٣²x", max_size=30) | st.text(max_size=12))
def test_parsers_give_a_finite_number_or_a_clear_error(text):
    for parse in (
        parsing.parse_share,
        parsing.parse_amount,
        lambda t: parsing.parse_count(t, "TP"),
    ):
        with contextlib.suppress(InputError):
            assert math.isfinite(parse(text))
    with contextlib.suppress(InputError):
        assert len(parse_counts(text)) == 4
