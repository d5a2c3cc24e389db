import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metricsgui.io.reports import json_report
from metricsgui.io.reports.report import Report
from metricsgui.model import Costs, Matrix, Scenario, Scores, analyse
from metricsgui.model.base.limits import Interval, Lack, Method, NoInterval
from metricsgui.model.intervals.bootstrap import resample
from metricsgui.model.studies.choosing.searches import Search
from metricsgui.model.studies.choosing.validation import validated
from metricsgui.text.language import set_language
from metricsgui.text.studies import decide, intervals, methods, thresholds, validation

ROWS = st.lists(st.tuples(st.booleans(), st.sampled_from([0, 0.1, 0.5, 0.9, 1])), min_size=1)
EVIDENCE = st.one_of(
    st.tuples(*[st.sampled_from([0, 1, 30, 10**12])] * 4).filter(any).map(lambda c: Matrix(*c)),
    st.builds(lambda rows, lower: Scores(*zip(*rows, strict=True), lower), ROWS, st.booleans()),
)


def as_json(analysis):
    return json_report.as_json(Report(analysis))["decision"]


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [
        (0.7651, 0.9519, "0.765–0.952"),
        (0.73541, 0.73549, "0.73541–0.73549"),
        (-0.2, 0.1, "−0.200 to 0.100"),
        (1.25, math.inf, "1.250–∞"),
    ],
)
def test_a_span_never_looks_empty(low, high, text):
    assert intervals.span(Interval(low, high, Method.LOG)) == text


def test_every_method_and_lack_has_its_own_words():
    results = [*(Interval(0.1, 0.2, method) for method in Method), *map(NoInterval, Lack)]
    english = set(map(intervals.describe, results))
    set_language("es")
    assert len(english | set(map(intervals.describe, results))) == 2 * len(results)
    assert intervals.span(NoInterval(Lack.MODELLED)) == ""


def test_the_methods_paragraph_names_only_what_was_used():
    analysis = analyse(Scenario.of(Matrix(40, 5, 6, 49), prevalence=0.02))
    plain = methods.paragraph(analysis, None)
    assert "45 “Positive” and 55 “Negative”" in plain and "Mercaldo's logit (PPV, NPV)" in plain
    assert "bootstrap" not in plain and "DeLong" not in plain
    scored = analyse(Scenario.of(Scores([0, 1, 0, 1, 1, 0], [1, 2, 3, 4, 5, 0]), 3))
    assert "(500 draws, seed 7)" in methods.paragraph(scored, resample(scored, 500, 7))
    assert "Harrell" not in methods.paragraph(scored)
    chosen = methods.paragraph(analyse(Scenario.of(scored.scores)))
    assert "Harrell" in chosen and "Wilson (Sensitivity" in chosen


def test_now_what_gives_natural_frequencies():
    scenario = Scenario.of(Matrix(40, 5, 4, 51), prevalence=0.02, positive="{Spam}")
    before, positive, negative = decide.post_test(analyse(scenario))
    assert "“{Spam}” is 2\u00a0%, about 1 in 50" in before
    assert "about 1 in 5 " in positive and "891 would test positive; of those, 178 are" in positive
    assert "9,109 would test negative; of those, 22 are" in negative


def test_typed_counts_show_exactly_among_modelled_rows():
    analysis = analyse(Scenario.of(Matrix(10, 0, 2, 8)))
    assert thresholds.search_rows(analysis, Search("youden"), [analysis.threshold])[0][1].value == 1


def test_the_json_lists_ties_and_warns_of_an_empty_optimum():
    scores = Scores([0, 1, 0, 1, 0], [1, 2, 3, 4, 5])
    found = as_json(analyse(Scenario.of(scores, costs=Costs(1, 100))))
    assert found["proposed_rule"] == "cost"
    assert found["best_thresholds"]["cost"]["threshold"] is None
    assert "nobody" in found["best_thresholds"]["cost"]["warning"]
    assert "not probabilities" in found["calibration"]["reason"]
    tied = as_json(analyse(Scenario.of(Scores([0, 1, 0, 1], [1, 2, 3, 4]))))
    assert tied["best_thresholds"]["youden"]["tied_thresholds"] == [2, 4]


@given(
    EVIDENCE, st.sampled_from([None, 0, 1e-7, 0.9, 1]), st.sampled_from([None, Costs(1e15, 1e-12)])
)
def test_any_evidence_gives_strict_json_and_clean_words(evidence, prevalence, costs):
    analysis = analyse(Scenario.of(evidence, prevalence=prevalence, costs=costs))
    assert json.loads(json.dumps(as_json(analysis), allow_nan=False))["post_test"]
    blocks = [block for section in Report(analysis).sections() for block in section.blocks]
    said = [block for block in blocks if isinstance(block, str)]
    said.append(methods.paragraph(analysis, resample(analysis, 50)))
    assert all(text and "{" not in text and " nan" not in text for text in said)


def test_a_table_of_thresholds_names_a_grade_by_its_word():
    truth, places = [1] * 30 + [0] * 30, [0] * 3 + [1] * 9 + [2] * 22 + [1] * 8 + [0] * 18
    analysis = analyse(Scenario.of(Scores(truth, places, grades=("low", "medium", "high"))))
    search = Search("youden")
    (cut,) = search.found(analysis.scores)
    assert thresholds.headline(analysis, [cut]) == "Score ≥ medium"
    assert thresholds.search_rows(analysis, search, [cut])[0][0][:2] == ("medium", 1)
    spread, *_rates = validation.row(analysis, cut, validated(analysis.scores, search))
    assert spread.text == "medium–high"


@pytest.mark.parametrize(
    ("scores", "why"),
    [
        (Scores([0, 1], [0.1, 0.7], is_marker=True), "read as a marker"),
        (Scores([0, 1], [0, 2], grades=("low", "medium", "high")), "as grades"),
        (Scores([0, 1], [0.1, 7]), "run from 0.1 to 7"),
        (Scores([0, 1], [0.1, 7]).calls_at(1), "A yes/no result states no probabilities"),
    ],
)
def test_a_range_is_blamed_for_the_lack_of_calibration_only_if_it_is_the_cause(scores, why):
    assert why in decide.why_no_calibration(analyse(Scenario.of(scores)))


@pytest.mark.parametrize("end", [0.0, 0.25])
def test_a_difference_that_cannot_vary_can_still_be_written(end):
    assert intervals.span(Interval(end, end, Method.WILSON)) == f"{end:.3f}–{end:.3f}"
