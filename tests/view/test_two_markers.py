"""Two markers from a hospital's table, one of them with gaps. Simulated data."""

import io
import re
from dataclasses import replace

import docx
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from metricsgui.io import document
from metricsgui.io.reports.report import Report
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import Matrix, analyse
from metricsgui.model.analysis import analyse_each
from metricsgui.model.base.messages import Notice
from metricsgui.model.classifier import Classifier
from metricsgui.model.comparing.duels import RATES, Duel
from metricsgui.model.comparing.pairing import Mode, Pairing
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.editing import roster
from metricsgui.model.layout import Layout
from metricsgui.model.source import Lopsided
from metricsgui.text import evidence, left_out
from metricsgui.text.comparing.pairs import with_combination
from metricsgui.text.language import explain
from metricsgui.text.reporting import first_page
from metricsgui.view.export.formats import render
from metricsgui.view.plots.marks import Curve
from metricsgui.view.plots.roc import RocPlot
from tests.view.driving import choose, click, click_tab, type_in, undo
from tests.view.importing import Hands

_random = np.random.default_rng(3)
ILL = _random.random(300) < 0.4
BLOOD, URINE = (np.round(np.exp(_random.normal(3 + gap * ILL)), 1) for gap in (2.2, 0.9))
CENTRE = np.repeat(["north", "south", "east"], 100)
HAS_BLOOD = CENTRE != "east"


@pytest.fixture
def path(tmp_path):
    lines = ["centre,outcome,blood,urine"]
    for i, ill in enumerate(ILL):
        blood = "" if not HAS_BLOOD[i] else "<5" if BLOOD[i] < 5 else BLOOD[i]
        lines.append(f"{CENTRE[i]},{'ill' if ill else 'well'},{blood},{URINE[i]}")
    (found := tmp_path / "study.csv").write_text("\n".join(lines))
    return found


@pytest.fixture
def study(path):
    return load_scenario(path, Request(truth="outcome", positive="ill", scores=("blood", "urine")))


def combined(scenario, a=0, b=1, mode=Mode.PARALLEL):
    return with_combination(scenario, Pairing(Duel(scenario, a, b), analyse_each(scenario)), mode)


def paragraphs(scenario):
    sections = Report(analyse(scenario)).sections()
    return {each.id: [x for x in each.blocks if isinstance(x, str)] for each in sections}


@pytest.mark.parametrize("active", [0, 2])
@pytest.mark.parametrize("said", [{}, {"prevalence": 0.05}, {"threshold_open": True}])
def test_a_combination_leaves_the_verdict_on_its_parts_alone(study, active, said):
    study = replace(study, **said)
    before = Report(analyse(study)).ruling
    both = replace(combined(study), active=active)
    after = Report(analyse(both)).ruling
    assert (after.criterion, after.winner, after.aim) == (before.criterion, 0, None)
    assert "have no area" in paragraphs(both)["summary"][1]


def test_a_combination_is_a_dot_and_no_curve(store, study):
    def curves(scenario):
        store.open(scenario)
        return sum(isinstance(mark, Curve) for mark in RocPlot(store).marks())

    assert curves(combined(study)) == curves(study)
    assert curves(replace(combined(study), show_model=True)) == curves(study) + 1


def test_a_combination_inside_another_is_in_brackets(study):
    name = combined(combined(study), 2, 1, Mode.SERIES).tests[-1].name
    assert name.startswith("In series: (In parallel: blood ≥") and ") and urine ≥" in name


def test_a_verdict_that_moves_thresholds_names_them(study):
    typed = roster.added(study, Classifier(Matrix(40, 10, 20, 80), "scan", own=True))
    typed = replace(typed, active=0, prevalence=0.05)
    moved = Report(analyse(typed)).ruling.comparison.analyses[0]
    assert moved.threshold != analyse(typed).threshold
    assert f"“blood” (threshold {evidence.threshold(moved)})" in paragraphs(typed)["summary"][2]


def test_a_gap_on_the_shared_cases_comes_with_their_areas(study):
    found = paragraphs(study)
    markers = np.where(BLOOD < 5, 0, BLOOD), URINE
    a, b = (roc_auc_score(ILL[HAS_BLOOD], each[HAS_BLOOD]) for each in markers)
    assert (
        f"200 cases that both have, where the areas are {a:.3f} and {b:.3f}" in found["summary"][2]
    )
    for section in ("table2", "side_by_side"):
        assert "different cases: 200 and 300." in " ".join(found[section])


def test_the_methods_have_a_paragraph_for_each_subject(study):
    rows, _together, groups, intervals, pairs = paragraphs(replace(study, by="centre"))["methods"]
    assert rows.startswith("The truth was read") and "each group of “centre”" in groups
    assert "Wilson" in intervals and pairs.startswith("The tests were compared")


def test_no_table_in_word_is_in_tiny_type(qapp, study):
    word = docx.Document(io.BytesIO(render(Report(analyse(study)), "docx")))
    assert min(each.cell(1, 1).paragraphs[0].style.font.size.pt for each in word.tables) >= 8


def test_a_group_with_no_results_is_named(study):
    found = paragraphs(replace(study, by="centre"))
    for section in ("summary", "groups"):
        assert " ".join(found[section]).count("No results to judge in: “east”.") == 1


@pytest.mark.parametrize("prevalence", [None, 0.05])
def test_gaps_are_put_down_to_prevalence_only_where_the_groups_keep_theirs(study, prevalence):
    found = paragraphs(replace(study, by="centre", prevalence=prevalence))
    for section, words in (("groups", "prevalences alone"), ("methods", "due to prevalence")):
        assert (words in " ".join(found[section])) == (prevalence is None)


def test_the_legend_counts_each_curves_cases_where_they_differ(study):
    assert first_page.roc_entry(analyse(study)).startswith("blood, 200 cases: ROC-AUC")
    assert first_page.roc_entry(analyse(roster.removed(study, 1))).startswith("blood: ROC-AUC")


def test_lopsided_losses_are_told_as_shares():
    said = explain(left_out.warning(Lopsided("blood", "well", 50, 100, 10, 200, 0.001)))
    assert "50\u00a0% of the “well” cases (50 of 100), against 5\u00a0% of the others" in said


def test_measurements_head_the_list_of_scores(window, path):
    hands = Hands(window, path.parent)
    hands.start(None, name=path.name)
    names = hands.control("scores").list
    assert [names.item(row).text() for row in range(4)] == ["blood", "urine", "centre", "outcome"]
    hands.dialog.reject()


def test_the_matrix_names_its_test_and_offers_the_others(window, store, study):
    store.open(study)
    title = window.matrix_card.title
    assert title.text() == "blood"
    choose(title, "urine")
    assert title.text() == store.scenario.test.name == "urine"
    undo()
    assert title.text() == "blood"


def test_a_click_elsewhere_takes_what_was_typed(window, store):
    type_in(window.prevalence.field, "2", enter=False)
    click_tab(window, "decide")
    assert (store.scenario.prevalence, store.layout.page) == (0.02, "decide")
    type_in(window.prevalence.field, "3", enter=False)
    click(window.page.tabs.buttons["post_test"])
    assert store.scenario.prevalence == 0.03


def test_the_methods_repeat_what_was_done_to_the_data_however_it_is_worded(study, tmp_path):
    notes = *study.source.notes, Notice("Done.", treatment=True), Notice("Only advice.")
    document.save(
        tmp_path / "a.mgui", replace(study, source=replace(study.source, notes=notes)), Layout()
    )
    methods = paragraphs(document.load(tmp_path / "a.mgui")[0])["methods"][0]
    under = (BLOOD[HAS_BLOOD] < 5).sum()
    assert f"beyond a limit (n = {under}) were kept, and ranked lowest. Done." in methods
    assert "advice" not in methods and "ranked highest" not in methods


@pytest.mark.parametrize(
    ("limit", "stand_in", "sign"), [("<1", "0.999", 1), (">500", "500.1", -1)], ids=["low", "high"]
)
def test_what_stands_in_for_a_limit_is_never_quoted_as_a_cut_off(tmp_path, limit, stand_in, sign):
    """A fifth of the ill are beyond it, so only calling everybody reaches the floor."""
    lines = ["outcome,a,b"]
    for i, ill in enumerate(ILL):
        value = limit if i % 5 == 0 else 200 + sign * (i % 37 + 20 * ill)
        lines.append(f"{'ill' if ill else 'well'},{value},{sign * URINE[i]}")
    (path := tmp_path / "limit.csv").write_text("\n".join(lines))
    study = load_scenario(path, Request(truth="outcome", positive="ill", scores=("a", "b")))
    scores = study.test.evidence if sign > 0 else study.test.evidence.flipped
    best = Threshold(float(stand_in), Basis.BEST, "sensitivity", 0.9)
    study = study.with_test(evidence=scores, rule=best)
    assert analyse(study)["specificity"].value == 0
    word = docx.Document(io.BytesIO(render(Report(analyse(study)), "docx")))
    cells = [cell.text for table in word.tables for row in table.rows for cell in row.cells]
    text = " ".join([*cells, *(each.text for each in word.paragraphs)])
    assert "any score" in cells and "Everybody is called positive (Sensitivity" in text
    assert not re.search(rf"[≥≤]\s{stand_in}", text)
    assert not any(cell.startswith(stand_in) or cell.endswith(f"–{stand_in}") for cell in cells)
    typed = analyse(study.with_test(rule=Threshold(float(stand_in))))
    assert evidence.cut_off(typed).endswith(stand_in)


@pytest.mark.parametrize("word", ["clotted", "Muestra coagulada"])
def test_a_clotted_sample_is_an_invalid_result(path, word):
    path.write_text(f"{path.read_text()}\nnorth,ill,{word},12")
    study = load_scenario(path, Request(truth="outcome", positive="ill", scores=("blood", "urine")))
    assert "invalid or indeterminate result: 1" in paragraphs(study)["methods"][0]


def test_a_combination_trades_one_rate_for_the_other_with_certainty(study):
    both = combined(study)
    comparison = Report(analyse(both)).comparison
    for part in (0, 1):
        duel = comparison.duel(part, 2)
        assert [comparison.lead(Criterion(rate), duel).better for rate in RATES] == [2, part]
    assert not Duel(both, 0, 1).nested
    assert not Duel(both.with_test(rule=Threshold(1.0)), 0, 2).nested


def test_groups_of_yes_no_results_print_beside_those_of_scores(study):
    assert paragraphs(replace(combined(study), by="centre"))["groups"][0].startswith("ROC-AUC")
