import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from metricsgui.model import METRICS, Cases, Costs, Matrix, Scenario, Scores, analyse
from metricsgui.text import formulas, numbers
from metricsgui.text.language import language, set_language

count = st.one_of(st.integers(0, 3), st.integers(0, 500), st.integers(0, 10**12))
matrices = st.tuples(count, count, count, count).filter(any).map(lambda c: Matrix(*c))


def worked_out(text):
    """As a reader with a calculator would, from the displayed characters alone."""
    if language() == "es":
        text = text.replace("\u00a0", "").replace(",", ".")
    text = text.replace(",", "").replace("−", "-").replace("·", "*")
    text = re.sub(r"\d[\d.]*(e[+-]?\d+)?", r"f('\g<0>')", text)
    text = re.sub(r"√(f\('[^']*'\))", r"sqrt(\1)", text).replace("√", "sqrt").replace("²", "**2")
    with np.errstate(all="ignore"):
        return float(eval(text, {"f": np.float64, "sqrt": np.sqrt}))


@pytest.mark.parametrize("code", ["en", "es"])
@given(
    matrices,
    st.one_of(st.none(), st.sampled_from([0, 1, 0.00144]), st.floats(1e-6, 1)),
    st.none() | st.floats(-6, 6),
)
def test_every_displayed_formula_gives_the_displayed_value(code, matrix, prevalence, threshold):
    set_language(code)
    answers = {"prevalence": prevalence, "costs": Costs(10, 0.3), "beta": 0.5}
    analysis = analyse(Scenario.of(matrix, threshold, **answers))
    for metric in (m.id for m in METRICS.values() if m.formula):
        shown = formulas.linear(formulas.with_counts(metric, analysis))
        assert shown or not analysis[metric].defined
        if shown:
            assert numbers.number(worked_out(shown)) == numbers.number(analysis[metric].value), (
                shown
            )


def test_formulas_use_the_counts_on_screen():
    analysis = analyse(Scenario.of(Matrix(40, 5, 4, 51), prevalence=0.02))
    assert formulas.linear(formulas.with_counts("f1", analysis)) == "(2·178) / (2·178 + 713 + 22)"
    set_language("es")
    assert formulas.linear(formulas.in_symbols("npv")) == "VN / (VN + FN)"


def test_a_formula_knows_its_numerator_from_its_denominator():
    assert METRICS["f1"].formula.cells() == ({"tp"}, {"tp", "fn", "fp"})
    assert METRICS["informedness"].formula.cells() == ({"tp", "tn"}, {"tp", "fn", "fp", "tn"})


@pytest.mark.parametrize("metric_id", ["ppv", "npv", "accuracy"])
@pytest.mark.parametrize("prevalence", [None, 0.00144, 0.98])
def test_the_formula_from_the_rates_works_out_to_the_value_of_the_cells(metric_id, prevalence):
    analysis = analyse(Scenario.of(Matrix(231, 27, 32, 54), prevalence=prevalence))
    _symbols, live = map(formulas.linear, formulas.from_rates(metric_id, analysis))
    worked = eval(live.replace("·", "*").replace("−", "-"))
    assert numbers.number(worked) == numbers.number(analysis[metric_id].value)


def test_the_notation_uses_the_class_names_and_never_conditions_a_word_on_itself():
    set_language("es")
    named = Scenario.of(Matrix(1, 1, 1, 1), positive="Enfermo", negative="Sano")
    assert formulas.notation("ppv", named) == "P(Enfermo | Positivo)"
    assert formulas.notation("specificity", named) == "P(Negativo | Sano)"
    assert formulas.notation("ppv", Scenario.of(Matrix(1, 1, 1, 1))) == "P(Positivo | Da positivo)"


def test_small_weights_still_give_counts_where_a_class_is_gone():
    scores = Scores(Cases([1, 1, 1, 0], weights=[0.01] * 4), [3, 2, 0, 1])
    analysis = analyse(Scenario.of(scores, 2, prevalence=0))
    assert formulas.linear(formulas.with_counts("sensitivity", analysis)) == "2 / (2 + 1)"
