"""A simulated study with two markers and a yes/no test, from one table to another and a report."""

import io
from dataclasses import replace
from unittest import mock

import docx
import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QWidget

from metricsgui.io import document
from metricsgui.io.lessons.reader import shipped
from metricsgui.io.options import Options
from metricsgui.io.reports import plain_text
from metricsgui.io.reports.json_report import as_json
from metricsgui.io.reports.report import Report
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import analyse
from metricsgui.model.comparing.pairing import Mode
from metricsgui.model.layout import Layout
from metricsgui.model.metrics.thresholds import Aim
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.text.blocks import Table
from metricsgui.view.export.formats import render
from metricsgui.view.lessons.player import LessonPlayer
from metricsgui.view.plots.marks import Curve
from metricsgui.view.plots.roc import RocPlot
from metricsgui.view.widgets.room import scroll_area_of
from tests.view.driving import click, type_in
from tests.view.importing import Hands, table
from tests.view.text_audit import settle
from tests.view.tour import four_classes

_random = np.random.default_rng(2)
EARLY, NORTH = np.arange(500) < 300, np.arange(500) % 2 == 0
ILL = _random.random(500) < np.where(EARLY, 0.45, 0.25)
HIGH = np.exp(_random.normal(size=500) + np.where(NORTH, 2.5, 0.2) * ILL).round(2)
LOW = (38 - 4 * ILL + 4 * _random.normal(size=500)).round()
RAPID, HAS_LOW = _random.random(500) < 0.05 + 0.85 * ILL, np.arange(500) % 20 > 0
ROLES = Request("ill", ("high", "low"), ("rapid",), lower_scores=("low",))
YOUDEN = Options(threshold=Aim("youden")).adjust


@pytest.fixture
def folder(tmp_path):
    columns = {"ill": ILL * 1, "high": HIGH, "low": np.where(HAS_LOW, LOW.astype(str), "")}
    columns |= {"rapid": RAPID * 1, "site": np.where(NORTH, "north", "south")}
    for name, rows in ("early", EARLY), ("late", ~EARLY):
        (tmp_path / f"{name}.csv").write_text(table(**{k: x[rows] for k, x in columns.items()}))
    return tmp_path


@pytest.fixture
def study(folder):
    return YOUDEN(load_scenario(folder / "early.csv", replace(ROLES, judge_on=folder / "late.csv")))


@pytest.fixture
def hands(window, folder):
    return Hands(window, folder)


def sections(scenario):
    return {each.id: each.blocks for each in Report(analyse(scenario)).sections()}


def test_the_first_page_says_whose_each_finding_is(study):
    summary = sections(study.stating(grey_zone=(0.9, 0.9), bands=(1.0, 3.0), by="site"))["summary"]
    assert "“rapid” is described below" in summary[0]
    for words in ("Ruling out has a sensitivity of", "A result moves", "Thresholds are chosen"):
        first = next(each for each in summary if isinstance(each, str) and words in each)
        assert first.startswith("For “high”:")
    groups = next(each for each in summary if str(each).startswith("“high”, by “site”"))
    assert "ROC-AUC: the gap is more than chance" in groups
    assert "Sensitivity" in groups.partition("some gap is more than chance in: ")[2]


def test_the_first_page_tells_of_a_gap_in_a_test_that_is_not_the_chosen_one(study):
    def named(active):
        summary = sections(replace(study, by="site", active=active))["summary"]
        return {each.partition(",")[0]: each for each in map(str, summary) if ", by “site”" in each}

    found = named(1)  # only “high” was made to differ by site
    assert list(found) == ["“low”", "“high”"] and "the gap could be chance" in found["“low”"]
    assert "ROC-AUC: the gap is more than chance" in found["“high”"]
    assert list(named(0)) == ["“high”"]


@pytest.mark.parametrize(("by", "adjusted"), [("site", False), ("high", True)])
def test_the_p_of_a_gap_among_several_groups_is_called_adjusted(study, by, adjusted):
    summary = sections(replace(study, by=by, active=1))["summary"]
    said = next(each for each in map(str, summary) if each.startswith("“low”, by"))
    assert ("; adjusted p\u00a0" if adjusted else "; p\u00a0") in said


@pytest.mark.parametrize("seed", range(6))
def test_the_p_of_two_groups_is_never_called_adjusted(tmp_path, seed):
    sex = np.where(np.random.default_rng(seed).random(500) < 0.08, "m", "f")
    (tmp_path / "a.csv").write_text(table(ill=ILL * 1, high=HIGH, sex=sex))
    scenario = replace(load_scenario(tmp_path / "a.csv", Request("ill", ("high",))), by="sex")
    said = " ".join(each for each in sections(scenario)["groups"] if isinstance(each, str))
    assert "; p\u00a0" in said and "adjusted p" not in said


@pytest.mark.parametrize("by", [None, "site"])
def test_saving_names_the_columns_that_the_document_will_lack(hands, window, store, by):
    hands.start(None, replace(ROLES, predicted=()), name="early.csv")
    store.edit(replace(store.scenario, by=by))
    path = hands.folder / "a.mgui"
    with mock.patch("metricsgui.view.export.saving.ask_path", return_value=path):
        window.documents.save()
    hands.wait()
    said, kept = window.toast.message.text(), document.load(path)[0].datasets[0].column_names
    assert said.startswith("Saved as a.mgui, without") and "“rapid”" in said
    assert ("“site”" in said) == ("site" not in kept) == (by is None)


def test_each_test_is_validated_at_the_prevalence_of_its_own_cases(study):
    _high, low = (each for each in sections(study)["validation"] if isinstance(each, Table))
    called = HAS_LOW & (study.tests[1].cut >= LOW)
    ppv = next(row for row in low.rows if "PPV" in row[0])
    wanted = [ILL[called & rows].mean() for rows in (EARLY, ~EARLY)]
    assert [each.value for each in ppv[1:]] == pytest.approx(wanted)


def test_the_rows_that_chose_are_accounted_for_even_from_a_document(study, folder):
    document.save(folder / "a.mgui", study, Layout())
    found = sections(document.load(folder / "a.mgui")[0])
    for said in (found["flow"][-1], " ".join(found["methods"])):
        assert "“early.csv” was read too. Rows read: 300." in said
        assert "Without a result of “low”: 15." in said


def test_the_json_has_the_ranges_of_every_test(study):
    study = replace(study.stating(bands=(1.0,)), active=1).stating(bands=(34.0,))
    found = as_json(Report(analyse(study.stating(grey_zone=(0.9, 0.9))), printed=False))["decision"]
    assert [each["name"] for each in found["grey_zones"]] == ["low", "high"]
    assert found["grey_zones"][0]["grey_zone"] == found["grey_zone"]
    high, low = found["bands_by_test"]
    assert high["bands"][1]["positives"] == (ILL & ~EARLY & (HIGH >= 1)).sum()
    assert low["bands"] == found["bands"] and low["bands"][0]["high"] == 34


def test_word_keeps_an_interval_in_the_cell_of_its_value(study):
    one = replace(study, tests=study.tests[:1], by="site")
    word = docx.Document(io.BytesIO(render(Report(analyse(one)), "docx")))
    rates = next(
        t for t in word.tables if [c.text for c in t.rows[0].cells][:2] == ["site", "Cases"]
    )
    assert [row.cells[0].text for row in rates.rows] == ["site", "north", "south"]
    value, span = rates.cell(1, 2).text.split("\n")
    assert float(span.split("–")[0]) < float(value) <= float(span.split("–")[1])


def test_bands_stay_with_their_marker(window, store, study):
    store.open(study)
    store.arrange(page="decide", cut_offs="bands")
    view = window.page.show_tab("cut_offs").view
    type_in(view.edges, "0.5; 2")
    store.edit(replace(store.scenario, active=1))
    assert min(view.plot.edges()) > 20
    store.edit(replace(store.scenario, active=0))
    assert view.plot.edges() == (0.5, 2)


@pytest.mark.parametrize("comes", ["a file", "a lesson", "the lesson's end"])
def test_typing_is_not_given_to_the_work_that_takes_its_place(window, store, study, comes):
    if comes == "the lesson's end":
        store.borrow(study, Layout())
    else:
        store.open(study)
    store.arrange(page="decide", cut_offs="bands")
    type_in(window.page.show_tab("cut_offs").view.edges, "0.5; 2", enter=False)
    if comes == "a file":
        store.open(expected := EXAMPLES["spam"])
    elif comes == "a lesson":
        LessonPlayer.of(store).start(shipped()[0])
        expected = shipped()[0].steps[0].before.scenario
    else:
        expected = store.own_work[0]
        store.give_back()
    assert store.scenario is expected


def test_refused_typing_is_not_tried_on_what_undo_brings_back(window, store, study):
    before = store.scenario
    store.open(study)
    store.arrange(page="decide", cut_offs="bands")
    field = window.page.show_tab("cut_offs").view.edges
    type_in(field, "each")
    assert field.faulty
    store.undo()
    assert store.scenario is before


def test_the_grey_zone_shows_what_each_floor_came_to_on_the_judged_cases(window, store, study):
    store.open(study)
    store.arrange(page="decide", cut_offs="grey_zone")
    view = window.page.show_tab("cut_offs").view
    found = (view.plot.zone.rule_out <= HIGH)[ILL & ~EARLY].mean()
    assert view.attained[0].text().startswith(f"On “late.csv”: {100 * found:.3g}\u00a0%")


@pytest.mark.parametrize("swapped", [False, True])
def test_a_reopened_document_is_judged_on_another_file(hands, window, store, study, swapped):
    first = YOUDEN(load_scenario(hands.folder / "early.csv", ROLES)).stating(bands=(1.0,))
    if swapped:
        first, study = first.swapped, study.swapped
    document.save(hands.folder / "a.mgui", first, Layout(page="decide", decide="threshold"))
    window.opener.open(hands.folder / "a.mgui")
    hands.wait()
    hands.click(hands.start(None, name="early.csv").offer.button)
    assert store.scenario.test.choosing is None  # they are the same cases
    chosen = str(hands.folder / "late.csv"), ""
    with mock.patch("PySide6.QtWidgets.QFileDialog.getOpenFileName", return_value=chosen):
        hands.click(window.page.who_chooses.change)
    hands.click(hands.dialog.offer.button)
    wanted = [
        replace(t, rule=f.rule).measured[1] for t, f in zip(study.tests, first.tests, strict=True)
    ]
    assert [t.measured[1] for t in store.scenario.tests] == wanted
    assert store.scenario.test.choosing.source.rows_used == 300 and store.scenario.test.bands


def test_a_combination_names_its_cut_off_and_is_not_left_among_other_cases(hands, window, store):
    hands.start(None, ROLES, YOUDEN, name="early.csv")
    store.arrange(page="compare", rival=2)
    hands.click(window.page.tabs.buttons["pair"])
    hands.click(window.page.views["pair"].add[Mode.SERIES])
    name = f"In series: high ≥\u00a0{store.analysis.threshold} and rapid"
    assert store.scenario.tests[3].name == name
    text = " ".join(plain_text.render(Report(store.analysis)).split())
    assert "combined two tests" in text and "entered as totals" not in text
    hands.click(hands.start(None, name="late.csv").offer.button)
    assert [test.name for test in store.scenario.tests] == ["high", "low", "rapid"]


def test_the_dialog_counts_one_table_at_a_time(hands):
    hands.start(None, replace(ROLES, judge_on=hands.folder / "late.csv"), name="early.csv")
    findings = hands.columns().findings
    assert findings.summary.text().startswith("300 cases") and "15 rows" in findings.left_out.text()


def test_a_modelled_curve_is_told_from_real_ones(store, study):
    store.open(study)
    plot = RocPlot(store)
    assert [name for name, _colour in plot.key()] == ["high", "low", "rapid (modelled)"]
    curves = [mark for mark in plot.marks() if isinstance(mark, Curve)][-3:]
    assert [each.dashed for each in curves] == [False, False, True]


def test_two_classes_fill_their_page(window, store, study):
    store.open(study)
    window.resize(910, 512)
    store.arrange(page="classes")
    settle()
    (forest,) = (w for w in window.page.findChildren(QWidget) if hasattr(w, "lines"))
    tp, fn, fp, tn = vars(store.analysis.observed).values()
    own = [2 * right / (2 * right + fn + fp) for right in (tp, tn)]
    drawn = [line.estimate.value.value for line in forest.lines()]
    assert drawn[:3] == pytest.approx([*own, np.mean(own)])


def test_a_page_is_never_painted_half_laid_out(hands, window, store, study):
    store.open(study)
    store.arrange(page="compare")
    hands.wait()
    overlaps = set()

    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                overlaps.add(watched.geometry().intersects(view.table.geometry()))
            return False

    click(window.page.tabs.buttons["pair"])
    hands.wait()
    view, watch = window.page.views["pair"], Watch()
    view.evidence.installEventFilter(watch)
    view.evidence.set_text("Many words. " * 200)
    for _ in range(12):
        QApplication.processEvents()
    assert overlaps == {False}


def test_on_the_projector_the_results_of_many_classes_need_no_scrolling(window, store):
    store.open(four_classes())
    store.arrange(page="classes")
    window.project()
    window.projector.showNormal()
    window.projector.resize(1024, 768)
    settle()
    assert window.page.results.details.isVisible()
    assert scroll_area_of(window.page).verticalScrollBar().maximum() == 0
