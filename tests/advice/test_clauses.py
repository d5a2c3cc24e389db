"""Over thousands of made-up scenarios, no clause is said unless its condition holds."""

import re
from functools import cache

import numpy as np
import pytest

from metricsgui.model import Costs, Matrix, Priority, Rates, Scenario, Scores, analyse
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.text import advice, exchange, formulas, language, rivals
from metricsgui.text.advice import naming, reasons, warnings
from tests.advice.clauses import CLAUSES, NEGATIVE, POSITIVE, Facts

SCENARIOS = 1500  # in each language, and different ones


def some_scores(random):
    size = random.choice([6, 40, 300])
    truth = random.random(size) < random.choice([0.08, 0.4, 0.92])
    values = random.normal(size=size) + truth * random.choice([-1.5, 0, 1, 3])
    if random.random() < 0.7:
        values = 1 / (1 + np.exp(random.choice([-2, 0.5, 4]) - values))
    return Scores(truth, values.round(random.choice([1, 4])), random.random() < 0.1)


def some_scenario(random):
    def pick(*options):
        return options[random.integers(len(options))]

    kind, threshold = random.random(), None
    if kind < 0.33:
        evidence, threshold = some_scores(random), pick(None, None, 0.5, 0.9, 0.05)
    elif kind < 0.37:
        evidence = Rates(*random.random(2).round(2))
    else:
        counts = [int(random.integers(pick(3, 30, 300, 300, 3000))) for _cell in range(4)]
        evidence = Matrix(*counts) if any(counts) else Matrix(1, 0, 0, 0)
        threshold = pick(*[None] * 12, 0.5, np.inf) if min(counts) else None
    answers = {
        "prevalence": pick(*[None] * 8, 0.001, 0.02, 0.15, 0.3, 0.97, pick(0, 1)),
        "prevalence_known": random.random() < 0.85,
        "priority": pick(*[Priority.NONE] * 6, *Priority),
        "costs": pick(*[None] * 10, Costs(10, 1), Costs(1, 1)),
    }
    answers |= pick(*[{}] * 6, {"threshold_open": True}, {"as_risk": True}, {"as_risk": True})
    made = Scenario.of(evidence, threshold, positive=POSITIVE, negative=NEGATIVE, **answers)
    if threshold == 0.05:
        return made.with_test(rule=Threshold(threshold, Basis.BEST, "sensitivity", 0.8))
    return made


@cache
def clause_of(english):
    (key,) = (key for key in CLAUSES if key in english)
    return key


def everything_said(analysis, facts):
    yield advice.why(analysis)
    yield advice.reading(analysis.advice.reading, advice.side(analysis).scenario.positive) or "."
    yield from advice.cautions(analysis)
    for facts.rival in analysis.advice.rivals:
        yield rivals.why_not(analysis, facts.rival)


@pytest.mark.parametrize(("code", "seed"), [("en", 1), ("es", 2)])
def test_no_clause_is_said_unless_its_condition_holds(monkeypatch, code, seed):
    language.set_language(code)
    random, met, facts = np.random.default_rng(seed), set(), None

    def checked(english, /, **values):
        key = clause_of(english)
        met.add(key)
        assert CLAUSES[key](facts, values), (english, values, facts.rival, facts.analysis.cells)
        return language._(english, **values)

    for module in (reasons, warnings, naming, rivals, exchange):
        monkeypatch.setattr(module, "_", checked)
    for _each in range(SCENARIOS):
        analysis = analyse(some_scenario(random))
        facts = Facts(analysis)
        for words in everything_said(analysis, facts):
            assert words.endswith((".", "?")), words
            assert not re.search(r"[{}]|\bnan\b|\binf\b|None|  | 1 (easy|false|missed)", words)
            assert not re.search(r"(like|como) 1 |(The|Los) [01] ", words)
        if facts.j < 1e-13:
            assert re.search("chance|azar", advice.cautions(analysis)[0])
        assert not analysis.advice.value.upper_bound
    assert set(CLAUSES) - met == set()


def said(*counts, **answers):
    names = {"positive": "Sick", "negative": "Healthy"}
    analysis = analyse(Scenario.of(Matrix(*counts), **names, **answers))
    why_not = {rival: rivals.why_not(analysis, rival) for rival in analysis.advice.rivals}
    return analysis, why_not


def test_a_rival_that_agrees_is_said_to_and_shown_where_it_would_not():
    assert said(40, 5, 4, 51)[1]["accuracy"].endswith(
        "much the same now, but at a prevalence of 2\u00a0% it would read 0.927, and "
        "nMarkedness 0.599."
    )


def test_why_not_leads_with_the_exchange_rate():
    analysis, why_not = said(40, 5, 4, 51, prevalence=0.02)
    assert why_not["jaccard"].startswith(
        "Here, Jaccard treats one missed case like 5 false alarms."
    )
    assert exchange.sentence(analysis, "balanced_accuracy").endswith("like 49 false alarms.")
    assert exchange.sentence(analysis, "sensitivity").endswith("ignores false alarms.")
    assert exchange.sentence(analysis, "roc_auc") == ""


def test_the_other_class_is_described_as_the_matrix_on_screen_has_it():
    analysis, why_not = said(900, 50, 20, 30)
    assert "“Sick” is right, 97.8\u00a0%" in why_not["n_markedness"]
    assert "5 in 8 negative results would be wrong" in advice.why(analysis)
    assert list(map(formulas.linear, advice.working(analysis))) == [
        "(2·TN) / (2·TN + FN + FP)",
        "(2·30) / (2·30 + 50 + 20)",
    ]


def test_results_that_luck_could_give_are_said_to_be():
    assert "by luck" in advice.cautions(said(26, 24, 24, 26)[0])[-1]
    assert advice.cautions(said(2600, 2400, 2400, 2600)[0]) == []
