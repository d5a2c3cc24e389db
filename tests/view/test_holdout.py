"""Judging on other cases, and recalibrating, with real input events."""

from dataclasses import replace
from unittest import mock

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from metricsgui import evaluate
from metricsgui.io import document, real_example
from metricsgui.io.options import Options
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError, Scenario, Scores
from metricsgui.model.editing import holdout
from metricsgui.model.editing.edits import prevalence_stop
from metricsgui.model.editing.recalibrating import is_behind
from metricsgui.model.evidence.subset import Subset
from metricsgui.model.metrics.thresholds import Aim
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.text.blocks import text_of
from metricsgui.view.files.importing.split_dialog import SplitDialog
from metricsgui.view.widgets.fields import Field
from tests.io.test_holdout import FIT, P, Y, corrected, lines, matrix, write
from tests.view.driving import CONTROL, click, drag_slider
from tests.view.importing import Hands
from tests.view.text_audit import settle
from tests.view.tour import three_models, validated

ROLES, YOUDEN = Request("y", "p"), Options(threshold=Aim("youden")).adjust


@pytest.fixture
def hands(window, tmp_path):
    for name, rows in ("all", slice(None)), ("fit", FIT), ("new", ~FIT):
        write(tmp_path / f"{name}.csv", lines(rows))
    return Hands(window, tmp_path)


def tab(window, key):
    window.store.arrange(page="decide")
    return window.page.show_tab(key)


def test_a_second_file_is_offered_as_the_judge_of_the_open_threshold(hands, window, store):
    hands.start(None, ROLES, YOUDEN, name="fit.csv")
    cut = store.analysis.threshold
    hands.click(hands.start(None, name="new.csv").offer.button)
    assert hands.dialog is None and store.analysis.threshold == cut
    assert vars(store.analysis.observed) == matrix(cut <= P, ~FIT)
    sides = tab(window, "threshold").below.sides.table.table()
    assert sides.header[1:] == ["Choosing: fit.csv", "Judged: new.csv"]
    assert [each.value for each in sides.rows[0][1:]] == pytest.approx(
        [(cut <= P)[Y & rows].mean() for rows in (FIT, ~FIT)]
    )
    store.undo()
    assert store.scenario.test.choosing is None


def from_python(store, path, **names):
    """As `show()` hands it to the window."""
    columns = {names["truth"]: Y[FIT].astype(int), names["score"]: P[FIT]}
    store.open(document.load(evaluate(columns, threshold="youden", **names).save(path))[0])


def ask_to_judge(hands, name):
    chosen = str(hands.folder / name), ""
    with mock.patch("PySide6.QtWidgets.QFileDialog.getOpenFileName", return_value=chosen):
        hands.window.opener.judge_elsewhere()
    hands.wait()
    return hands.dialog.offer


def test_data_from_python_is_judged_on_a_file(hands, store, tmp_path):
    from_python(store, tmp_path / "a.mgui", truth="y", score="p")
    cut = store.analysis.threshold
    hands.click(ask_to_judge(hands, "new.csv").button)
    assert vars(store.analysis.observed) == matrix(cut <= P, ~FIT)
    document.save(tmp_path / "b.mgui", store.scenario, store.layout)
    assert document.load(tmp_path / "b.mgui")[0].test.choosing.name == "Data from Python"


def test_a_file_picked_to_judge_is_not_asked_for_its_truth_again(hands, store, tmp_path):
    from_python(store, tmp_path / "a.mgui", truth="cancelled", score="gbm")
    rows = (f"{int(y)},{n % 2},{p}" for n, (y, p) in enumerate(zip(Y[~FIT], P[~FIT], strict=True)))
    (tmp_path / "later.csv").write_text("\n".join(["cancelled,weekend,gbm", *rows]))
    assert hands.start(None, name="later.csv").draft.problem  # merely opened
    hands.click(hands.dialog.cancel)
    assert ask_to_judge(hands, "later.csv").button.isVisible()
    assert hands.dialog.draft.problem is None
    assert hands.dialog.draft.shown.truth == "cancelled"


def test_a_paste_is_judged_on_a_file(hands, window, store, tmp_path):
    window.opener.importer.open_text((tmp_path / "fit.csv").read_text())
    hands.wait()
    hands.click(hands.dialog.confirm)
    store.edit(YOUDEN(store.scenario))
    cut = store.analysis.threshold
    hands.click(hands.start(None, name="new.csv").offer.button)
    assert vars(store.analysis.observed) == matrix(cut <= P, ~FIT)


def test_a_file_picked_to_judge_says_which_columns_it_needs(hands, store, tmp_path):
    from_python(store, tmp_path / "a.mgui", truth="label", score="risk")
    offer = ask_to_judge(hands, "new.csv")
    assert offer.isVisible() and not offer.button.isVisible()
    assert "“label”, “risk”" in offer.words.text()
    assert not hands.start(None, name="new.csv").offer.isVisible()  # merely opened


def test_an_example_is_not_judged_elsewhere():
    assert not real_example.load().can_be_judged_elsewhere
    assert not real_example.load_grouped().can_be_judged_elsewhere


def test_a_table_being_judged_on_leaves_alone_the_work_that_opens_meanwhile(hands, store):
    hands.start(None, ROLES, YOUDEN, name="fit.csv")
    hands.start(None, name="new.csv").offer.button.click()
    store.open(EXAMPLES["spam"])
    hands.wait()
    assert store.scenario is EXAMPLES["spam"]


@pytest.mark.parametrize("by_offer", [True, False])
def test_another_sheet_judges_the_open_threshold(hands, store, tmp_path, by_offer):
    book = openpyxl.Workbook()
    for name, wanted in ("fit", FIT), ("new", ~FIT):
        sheet = book.create_sheet(name)
        for row in lines(wanted):
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    hands.start(None, Request("y", "p", sheet="fit"), YOUDEN, name="a.xlsx")
    cut = store.analysis.threshold
    assert not hands.columns().offer.isVisible()
    hands.pick("sheet" if by_offer else "judge_sheet", "new")
    hands.click(hands.dialog.offer.button if by_offer else hands.dialog.confirm)
    assert (store.analysis.threshold, store.scenario.test.choosing.judged) == (cut, "new")
    assert vars(store.analysis.observed) == matrix(cut <= P, ~FIT)


def test_setting_rows_apart_chooses_the_threshold_again_on_them(hands, window, store):
    hands.start(None, Request("y", "p", where="day<60"), YOUDEN, name="all.csv")
    early = store.analysis.threshold
    hands.start(None, ROLES, YOUDEN, name="all.csv")
    assert store.analysis.threshold != early
    threshold = tab(window, "threshold")
    hands.click(window.page.who_chooses.change)
    hands.keep("day", "<", "60", "choose_on")
    assert "judged on “day ≥ 60” (180 cases)" in hands.dialog.findings.notes.text()
    hands.open()
    assert store.analysis.threshold == early
    assert [text_of(row[0]) for row in threshold.table.table().rows] == ["Now", "Best", "Judged"]


def test_a_correction_is_chosen_saved_and_undone(hands, window, store, tmp_path):
    hands.start(None, Request("y", "p", judge_on=tmp_path / "new.csv"), YOUDEN, name="fit.csv")
    calibration, before = tab(window, "calibration"), store.analysis.observed
    hands.select(calibration.recalibration.method, "Logistic")
    risks = corrected("logistic")[~FIT]
    assert store.analysis.observed == before  # a rule's threshold keeps its cases
    assert calibration.before.isVisible()
    assert [each.value for each in calibration.table.table().rows[0][1:]] == pytest.approx(
        [((scores - Y[~FIT]) ** 2).mean() for scores in (P[~FIT], risks)], rel=1e-5
    )
    with mock.patch("metricsgui.view.export.saving.ask_path", return_value=tmp_path / "out.csv"):
        hands.click(calibration.recalibration.save)
    saved = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [float(line.split(",")[2]) for line in saved] == pytest.approx(risks, rel=1e-4)
    store.undo()
    assert store.scenario.test.correction is None and not calibration.before.isVisible()


def test_a_save_before_the_correction_has_caught_up_opens_as_the_window_settles(
    hands, window, store, tmp_path
):
    store.open(Scenario.of(Scores(Y, P), 0.5))
    hands.select(tab(window, "calibration").recalibration.method, "Prior")
    QTest.keyClick(window.prevalence.slider, Qt.Key.Key_PageDown)
    assert is_behind(store.scenario)
    document.save(tmp_path / "a.mgui", store.scenario, store.layout)
    store.end_gesture()
    settled = store.analysis
    store.open(*document.load(tmp_path / "a.mgui"))
    assert store.analysis.observed == settled.observed
    assert store.analysis.scores.values == pytest.approx(settled.scores.values)


def test_the_prior_shift_follows_a_drag_and_corrects_the_scores_once(hands, window, store):
    store.open(Scenario.of(Scores(Y, P), 0.5))
    hands.select(tab(window, "calibration").recalibration.method, "Prior")
    start, steps = store.scenario, []
    store.changed.connect(lambda: steps.append((store.analysis.scores, store.analysis.observed)))
    drag_slider(window.prevalence.slider, prevalence_stop(0.05))
    scores, counts = zip(*steps, strict=True)
    assert len(set(scores)) == 2 < len(set(counts)) and counts[-1] == counts[-2]
    assert not is_behind(store.scenario)
    store.undo()
    assert store.scenario is start


def test_the_window_says_which_rows_are_in_view_and_leads_back(window, store):
    whole = Scenario.of(Scores(Y, P))
    store.open(whole.viewing(Subset("sex = F", whole.test.rows.where(FIT))))
    assert window.matrix_card.in_view.words.text() == "Only sex = F"
    window.project()
    assert window.projector.in_view.isVisible()
    window.projector.close()
    click(window.matrix_card.in_view.back)
    assert store.scenario == whole and not window.matrix_card.in_view.isVisible()


def test_a_document_sets_other_cases_apart_or_none(hands, window, store, qtbot, tmp_path):
    options = {"threshold": "youden", "choose_on": "day<100", "keep_column": "day"}
    saved = evaluate(tmp_path / "all.csv", truth="y", score="p", **options).save(
        tmp_path / "a.mgui"
    )
    store.open(document.load(saved)[0])
    for typed, judged in ("dai<5", 140), ("day>=80", 80), ("", 240):
        window.opener.judge_elsewhere()
        dialog = next(each for each in window.findChildren(SplitDialog) if each.isVisible())
        dialog.condition.clear()
        qtbot.keyClicks(dialog.condition, typed)
        qtbot.keyClick(dialog.condition, Qt.Key.Key_Return)
        qtbot.waitUntil(lambda: not store.jobs.running)
        assert store.analysis.observed.total == judged
        if typed == "dai<5":
            assert dialog.problem.isVisible()
            dialog.reject()


def test_the_copied_threshold_gives_the_matrix_from_the_columns_own_scores(hands, window, store):
    clipboard, copy = QApplication.clipboard(), window.commands["threshold"].trigger
    clipboard.setText("untouched")
    copy()  # of a typed matrix
    assert clipboard.text() == "untouched"
    options = Options(answers={"recalibrate": "logistic"}, threshold=0.3)
    hands.start(None, ROLES, options.adjust, name="all.csv")
    copy()
    cut = float(clipboard.text())
    assert abs(cut - 0.3) > 0.01 and vars(store.analysis.observed) == matrix(cut <= P, Y | ~Y)


def test_a_menus_keys_work_from_a_field(window, store):
    field = next(each for each in window.findChildren(Field) if each.isVisible())
    field.setFocus()
    with mock.patch("metricsgui.view.export.report_dialog.ReportDialog") as dialog:
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_E, CONTROL)
    dialog.assert_called_once()


def test_a_test_that_the_choosing_table_lacks_is_refused_by_name():
    both = three_models()
    with pytest.raises(InputError, match="“boosting” has no scores"):
        holdout.judged_on(replace(both, tests=both.tests[:1]), three_models(), ("a", "b"))


def test_a_short_window_shows_the_best_thresholds_and_both_sets_in_turn(window, store):
    store.open(validated())
    threshold = tab(window, "threshold")
    parts, switch = (threshold.table, threshold.below.sides, threshold.plot), threshold.below.switch

    def in_view():
        settle()
        return [part.isVisible() for part in parts]

    assert in_view() == [True, True, False]
    window.resize(910, 512)
    assert in_view() == [True, False, False]
    click(switch.buttons["plot"])
    assert in_view() == [False, False, True] and threshold.use.isVisible()
    window.resize(1280, 720)
    assert in_view() == [True, False, True] and switch.buttons["best"].isHidden()


@pytest.mark.parametrize(
    ("aim", "key"), [(Aim("youden"), "threshold"), (Aim("flagged_share", 0.1), "cut_offs")]
)
def test_a_split_opens_on_what_set_its_threshold(window, hands, aim, key):
    hands.start(None, ROLES, Options(threshold=aim).adjust, name="all.csv")
    tab(window, "beliefs")
    hands.click(window.page.who_chooses.change)
    hands.keep("day", "<", "60", "choose_on")
    hands.open()
    assert window.store.scenario.test.choosing and window.page.tabs.value() == key
