import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from metricsgui.model import Cases, Classifier, Matrix, Scenario, Scores, Source
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.text.comparing import verdicts, wins
from metricsgui.view.export.sheet import Sheet
from metricsgui.view.pages.compare import referee
from metricsgui.view.pages.compare.counts_dialog import CountsDialog
from metricsgui.view.pages.compare.strip import x_of
from metricsgui.view.pages.compare.winner_line import WinnerLine
from metricsgui.view.panels.paper_dialog import PaperDialog

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def page(window, qtbot):
    window.store.arrange(page="compare")
    qtbot.wait(10)
    return window.page


def models(count=2):
    random = np.random.default_rng(0)
    cases = Cases(random.random(400) < 0.3)
    scores = (random.normal(size=400) + (1 + 2 * i) * cases.truth for i in range(count))
    return Scenario(tuple(Classifier(Scores(cases, x), f"m{i}") for i, x in enumerate(scores)))


def add_by(page, kind, index):
    menu = QMenu(page)
    page.roster.fill_menu(menu)
    menu.actions()[index].trigger()
    return page.window().findChild(kind)


def test_a_lone_test_meets_its_neighbours_which_a_click_keeps(page, store, qtbot):
    assert "Stricter threshold" in page.map.finding()
    assert len(store.scenario.tests) == 1
    qtbot.mouseClick(page.roster.chips[1], LEFT)
    assert (len(store.scenario.tests), store.scenario.test.name) == (3, "Looser threshold")


def test_pin_move_choose_rename_remove_and_undo(page, window, store, qtbot):
    qtbot.mouseClick(page.roster.pin, LEFT)
    qtbot.keyClick(window.threshold.slider, Qt.Key.Key_PageUp)
    assert [test.threshold is None for test in store.scenario.tests] == [False, True]
    qtbot.mouseClick(page.roster.chips[1], LEFT)
    assert store.analysis["sensitivity"].value == 40 / 45
    qtbot.mouseClick(page.roster.rename, LEFT)
    qtbot.keyClicks(page.roster.name, "<b>old & tried")
    qtbot.keyClick(page.roster.name, Qt.Key.Key_Return)
    assert page.roster.chips[1].accessibleName() == "<b>old & tried"
    qtbot.mouseClick(page.roster.remove, LEFT)
    assert len(store.scenario.tests) == 1
    store.undo()
    assert store.scenario.test.name == "<b>old & tried"


def test_dragging_the_line_sets_the_prevalence_in_one_step_of_undo(page, store, qtbot):
    store.open(TWO_TESTS)
    qtbot.wait(10)
    area = page.map.strips_box(page.map.picture_box())
    start, end = (QPoint(round(x_of(area, p)), round(area.center().y())) for p in (0.1, 0.5))
    qtbot.mousePress(page.map, LEFT, pos=start)
    qtbot.mouseMove(page.map, end)
    qtbot.mouseRelease(page.map, LEFT, pos=end)
    assert store.scenario.prevalence == 0.5
    assert "picks “Sensitive test”" in page.map.finding()
    store.undo()
    assert store.scenario == TWO_TESTS


def test_keys_read_the_rows_and_move_the_line(page, store, qtbot):
    store.open(TWO_TESTS)
    page.map.setFocus()
    qtbot.keyClick(page.map, Qt.Key.Key_Down)
    assert page.map.finding().startswith("F1: “Specific test” wins below 27")
    qtbot.keyClick(page.map, Qt.Key.Key_Right)
    assert 0.2 < store.scenario.prevalence < 0.25


def test_the_map_follows_a_threshold(page, store):
    store.open(TWO_TESTS)
    before = page.map.finding()
    store.edit(store.scenario.with_test(rule=Threshold(1.2)))
    comparison = Comparison(store.analyses)
    fresh = wins.sentence(
        comparison, comparison.recommended, comparison.strip(comparison.recommended)
    )
    assert page.map.finding().startswith(fresh)
    assert not before.startswith(fresh)


def test_typed_counts_join_at_one_prevalence(page, store, qtbot):
    dialog = add_by(page, CountsDialog, 0)
    for cell, count in zip(dialog.matrix.cells.values(), ("9", "1", "99", "891"), strict=True):
        cell.selectAll()
        qtbot.keyClicks(cell, count)
        qtbot.keyClick(cell, Qt.Key.Key_Return)
    qtbot.mouseClick(dialog.add, LEFT)
    assert store.scenario.test == Classifier(Matrix(9, 1, 99, 891), "Test 2", own=True)
    qtbot.mouseClick(page.tabs.buttons["table"], LEFT)
    ppv = next(row for row in page.views["table"].table.table().rows if row[0] == "PPV")
    assert ppv[1].value == pytest.approx(0.01 * 40 / 45 / (0.01 * 40 / 45 + 0.99 * 4 / 55))


def type_paper(qtbot, dialog, *texts):
    for field, text in zip(dialog.fields.values(), texts, strict=False):
        field.clear()
        qtbot.keyClicks(field, text)


def test_a_papers_table_joins_the_comparison(page, store, qtbot):
    dialog = add_by(page, PaperDialog, 1)
    type_paper(qtbot, dialog, "45", "55", "0.90", "lots")
    assert "lots" in dialog.notes["specificity"].text()
    type_paper(qtbot, dialog, "45", "55", "0.90", "0.91")
    assert dialog.finding.text().startswith("No table fits")
    assert not dialog.add.isEnabled()
    type_paper(qtbot, dialog, "45", "55", "0.89", "0.91")
    qtbot.keyClick(dialog.fields["specificity"], Qt.Key.Key_Return)
    assert [test.evidence for test in store.scenario.tests] == [
        Matrix(40, 5, 4, 51),
        Matrix(40, 5, 5, 50),
    ]


def test_the_chosen_table_of_a_paper_opens_alone(window, store, qtbot):
    dialog = PaperDialog(window, store)
    dialog.show()
    type_paper(qtbot, dialog, "45", "55", "0.9", "91%")
    qtbot.keyClick(dialog.table, Qt.Key.Key_Down)
    qtbot.mouseClick(dialog.use, LEFT)
    assert [test.evidence for test in store.scenario.tests] == [Matrix(41, 4, 5, 50)]
    assert not store.scenario.source.illustrative


def test_large_data_gets_its_verdict_from_a_worker_for_the_last_threshold(
    page, store, qtbot, monkeypatch
):
    monkeypatch.setattr(referee, "_QUICK_ROWS", 0)
    monkeypatch.setattr(referee, "_QUICK_AGAIN", 0)
    store.open(models())
    assert page.verdict.verdict.text() == "Working…"
    for threshold in (0.0, 0.5, -2.0):
        store.edit(store.scenario.with_test(rule=Threshold(threshold)))
        assert page.map.finding().startswith("Still checking")
    qtbot.waitUntil(lambda: "“m1” is ahead" in page.map.finding())
    comparison = Comparison(store.analyses)
    assert page.verdict.verdict.text().startswith("ROC-AUC: “m1” wins")
    assert page.verdict.rates.text() == verdicts.calls_evidence(comparison, comparison.duel(0, 1))


def test_a_verdict_fades_in_a_drag_and_is_made_anew_at_rest(page, window, store, qtbot):
    store.open(models())
    line, before = WinnerLine(store), page.verdict.rates.text()
    qtbot.addWidget(line)
    line.show()
    qtbot.keyClick(window.threshold.slider, Qt.Key.Key_PageUp)
    assert (page.verdict.calls._tone, line.words._tone) == ("muted", "muted")
    qtbot.waitUntil(lambda: page.verdict.calls._tone == line.words._tone == "ink")
    assert page.verdict.rates.text() != before
    assert line.words.text() == page.verdict.verdict.text()


def test_any_metric_can_be_compared(page, store, qtbot):
    store.open(models())
    for _ in range(page.verdict.yardstick.findText("F1")):
        qtbot.keyClick(page.verdict.yardstick, Qt.Key.Key_Down)
    assert page.verdict.verdict.text() == "F1: “m1” is better."
    assert "higher for “m1” than for “m0” (95 % interval" in page.verdict.gap.text()


def test_the_card_flips_a_rival_that_runs_backwards(page, store, qtbot):
    first, second = models().tests
    store.open(Scenario((first, Classifier(second.scores.flipped, "m1"))))
    qtbot.mouseClick(page.verdict.flip, LEFT)
    assert page.verdict.verdict.text().startswith("ROC-AUC: “m1” wins")
    assert store.scenario.active == 0 and not page.verdict.flip.isVisible()


def test_a_slow_flip_follows_its_test_when_another_is_removed(page, store, qtbot):
    first, second = models().tests
    tests = first, Classifier(second.scores.flipped, "m1"), Classifier(first.scores, "m2")
    store.open(Scenario(tests, source=Source("simulated", rows_used=10_000_000)))
    qtbot.mouseClick(page.verdict.flip, LEFT)
    qtbot.mouseClick(page.roster.remove, LEFT)
    qtbot.waitUntil(lambda: not store.jobs.running)
    directions = {test.name: test.scores.lower_is_positive for test in store.scenario.tests}
    assert directions == {"m1": False, "m2": False}


def test_an_exported_map_does_not_wait_for_the_worker(page, store, monkeypatch):
    monkeypatch.setattr(referee, "_QUICK_ROWS", 0)
    store.open(models())
    assert b"Still checking" not in Sheet.of(page.map, "map").svg()


@pytest.mark.parametrize(
    "scenario",
    [
        Scenario.of(Matrix(3, 0, 0, 0)),
        Scenario((Classifier(Matrix(0, 5, 0, 5), "a"), Classifier(Matrix(0, 0, 2, 3), "b"))),
        Scenario(TWO_TESTS.tests, prevalence=0),
        Scenario(models(6).tests, prevalence=0.99),
    ],
)
def test_every_view_copes_with_odd_evidence_in_spanish(page, window, store, scenario, qtbot):
    store.open(scenario)
    store.set_language("es")
    for button in page.tabs.buttons.values():
        qtbot.mouseClick(button, LEFT)
        assert not page.grab().isNull()
    assert b"Sensibilidad" in Sheet.of(page.map, "map").svg()
    assert (window.width(), window.height()) == (1280, 720)


def test_hidden_answers_leave_no_winner_on_show(page, store):
    store.open(TWO_TESTS)
    store.set_concealed(True)
    picture = page.map.grab().toImage()
    store.open(Scenario(TWO_TESTS.tests[::-1]))
    assert page.map.grab().toImage() == picture
