import docx
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QFileDialog, QMenu

from metricsgui.cli import main
from metricsgui.model.teaching.practice import Kind
from metricsgui.view.export import saving
from metricsgui.view.style import theme
from metricsgui.view.worksheets.dialog import WorksheetDialog
from tests.view.driving import choose, click, press, type_in
from tests.view.test_export import needs_poppler, pdf_text
from tests.view.text_audit import settle
from tests.view.tour import wait_for_work


@pytest.fixture
def dialog(window, page):
    choose(page.for_teachers, "Homework and exams…")
    made = window.findChild(WorksheetDialog)
    made.activateWindow()
    settle()
    return made


def answer_with(monkeypatch, *paths):
    """The file dialog is given each in turn, and is then cancelled."""
    left, chosen = list(paths), []
    monkeypatch.setattr(QFileDialog, "exec", lambda _: left and not chosen.append(left.pop(0)))
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(chosen[-1])])


def pages(path):
    return pdf_text(path.read_bytes()).split("\f")


def paragraphs(path):
    return [each.text for each in docx.Document(path).paragraphs]


def worksheet(path, *options):
    return main(["worksheet", "--lang", "en", "--output", str(path), *options])


@needs_poppler
def test_a_sheet_and_its_key_from_the_command_line(tmp_path):
    assert worksheet(tmp_path / "sheet.pdf", "--count", "9", "--variants", "2") == 0
    sheet, key = pages(tmp_path / "sheet.pdf"), "".join(pages(tmp_path / "sheet-key.pdf"))
    assert sum(page.lstrip().startswith("Variant 2") for page in sheet) == 1
    for page in sheet:  # no exercise is parted from its answer's place
        assert page.count("Exercise ") == page.count("Answer:") + page.count("TN =")
    assert "".join(sheet).count("Exercise ") == key.count("Answer:") == 18
    assert "Seed" in key and not any("Seed" in page or "metricsgui" in page for page in sheet)


@needs_poppler
def test_every_page_names_its_variant_and_every_variant_has_the_title(tmp_path):
    for name in ("s.pdf", "s.docx"):
        assert worksheet(tmp_path / name, "--count", "8", "--variants", "3", "--title", "Quiz") == 0
    for name in ("s.pdf", "s-key.pdf"):
        printed = filter(str.strip, pages(tmp_path / name))
        named = [[n for n in (1, 2, 3) if f"Variant {n}" in page] for page in printed]
        assert len(named) > 3 and named == sorted(named) and all(len(n) == 1 for n in named)
    lines = paragraphs(tmp_path / "s.docx")
    assert sum("Quiz" in line for line in lines) == sum("made up" in line for line in lines) == 3
    assert "Exercise 8 · Variant 3" in lines


@pytest.mark.parametrize("name", ["s.pdf", "s-key.pdf", "s.docx", "s-key.docx", "s.xml"])
def test_only_our_own_earlier_outputs_are_replaced(tmp_path, capsys, name):
    theirs, sheet = tmp_path / name, tmp_path / name.replace("-key", "")
    theirs.write_text("<quiz/>")
    assert worksheet(sheet, "--count", "1") == 2 and name in capsys.readouterr().err
    assert theirs.read_text() == "<quiz/>" and list(tmp_path.glob("s*.*")) == [theirs]
    theirs.unlink()
    assert worksheet(sheet, "--count", "1") == worksheet(sheet, "--count", "2") == 0


def test_no_sheet_is_written_when_its_key_cannot_be(tmp_path):
    (tmp_path / "s-key.pdf").mkdir()
    assert worksheet(tmp_path / "s.pdf", "--count", "1") == 2 and not (tmp_path / "s.pdf").exists()


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("s.txt", "", ".docx"),
        ("s.pdf", "--count many", "--count"),
        ("s.pdf", "--count 0", "from 1 to 100"),
        ("s.pdf", "--topics roc,bays", "bayes"),
        ("s.pdf", "--lesson 99", "--lesson"),
        ("s.pdf", "--lesson 1 --count 3", "--count does not apply"),
        ("s.xml", "--lesson 1", "handout"),
    ],
)
def test_bad_options_are_refused(tmp_path, capsys, name, options, said):
    assert worksheet(tmp_path / name, *options.split()) == 2
    assert said in capsys.readouterr().err and not (tmp_path / name).exists()


def test_the_dialog_saves_what_it_previews(qtbot, store, page, dialog, tmp_path, monkeypatch):
    for key, box in dialog.topics.items():
        if key != "bayes":
            box.setFocus()
            press(Qt.Key.Key_Space)
    type_in(dialog.numbers["count"], "50")
    assert "at most 19" in dialog.problem.text() and not dialog.sheet.isEnabled()
    type_in(dialog.numbers["count"], "2")
    type_in(dialog.title, "<b>Quiz")
    qtbot.waitUntil(lambda: not store.jobs.running)
    previewed = dialog.preview.text()
    answer_with(monkeypatch, tmp_path / "quiz.docx")
    click(dialog.sheet)
    qtbot.waitUntil((tmp_path / "quiz-key.docx").exists, timeout=60_000)
    assert paragraphs(tmp_path / "quiz.docx")[0] == "<b>Quiz" and previewed.count("PPV") == 2
    assert previewed.split("\n")[0].removeprefix("1. ") in paragraphs(tmp_path / "quiz-key.docx")
    assert dialog.toast.isVisible() and "quiz-key.docx" in dialog.toast.message.text()
    assert page.window().toast.isHidden()
    dialog.close()
    settle()
    choose(page.for_teachers, "Homework and exams…")
    assert page.window().findChildren(WorksheetDialog)[-1].order.topics == ("bayes",)


def test_a_long_order_shows_progress_and_can_be_cancelled(
    qtbot, store, dialog, tmp_path, monkeypatch
):
    type_in(dialog.numbers["variants"], "30")
    answer_with(monkeypatch, tmp_path / "exam.pdf")
    click(dialog.sheet)
    job = store.jobs.shown
    qtbot.waitUntil(lambda: job.fraction > 0 and dialog.toast.isVisible(), timeout=60_000)
    assert "exam.pdf" in dialog.toast.message.text() and dialog.toast.button.text() == "Cancel"
    click(dialog.toast.button)
    qtbot.waitUntil(lambda: not store.jobs.running, timeout=60_000)
    assert job.fraction < 1 and not list(tmp_path.glob("exam*"))


def test_typing_the_title_does_not_search_for_the_exercises_again(store, dialog, monkeypatch):
    wait_for_work(store)
    previewed, searched = dialog.preview.text(), []
    with monkeypatch.context() as patch:
        patch.setattr("metricsgui.model.teaching.worksheet.variants", searched.append)
        type_in(dialog.title, "Quiz", enter=False)
        wait_for_work(store)
    assert not searched and dialog.order.title == "Quiz"
    for count, shown in (("0", ""), ("10", previewed)):
        type_in(dialog.numbers["count"], count, enter=False)
        wait_for_work(store)
        assert dialog.preview.text() == shown


def test_the_window_asks_before_it_replaces_a_key(store, dialog, tmp_path, monkeypatch):
    (tmp_path / "s-key.pdf").write_text("mine")
    asked = []
    monkeypatch.setattr(saving, "ask", lambda _parent, question, _answers: asked.append(question))
    answer_with(monkeypatch, tmp_path / "s.pdf")
    click(dialog.sheet)
    assert "s-key.pdf" in asked[0] and dialog.isVisible()
    assert not any(job.writes for job in store.jobs.running)


@needs_poppler
def test_a_handout_with_its_figures(page, tmp_path, monkeypatch):
    answer_with(monkeypatch, tmp_path / "h.pdf")
    menu = QMenu(page)
    page.offer_handouts(menu)
    menu.actions()[3].trigger()
    assert page.store.jobs.writing  # the window goes on meanwhile
    wait_for_work(page.store)
    blank, key = ("".join(pages(tmp_path / name)) for name in ("h.pdf", "h-key.pdf"))
    assert "Frequency tree" in key and "base-rate fallacy, and" in " ".join(key.split())
    assert "Your prediction" in blank and "Only 27.9" in key and "Only 27.9" not in blank


def test_reading_a_curve_on_screen(store, practice):
    click(practice.kinds.buttons[Kind.ROC])
    type_in(practice.number_field, "3")  # the specificity at A
    settle()
    curve, points = practice.curve, practice.exercise.curve
    picture = curve.grab().toImage()
    for point in points:
        dot = curve.place(QRectF(curve.rect()), *point) * picture.devicePixelRatio()
        assert picture.pixelColor(dot.toPoint()) == theme.colour(theme.current().ink)
    assert "A (0.1; 0.3)" in curve.description() and not practice.counts.isVisible()
    type_in(practice.answer, "0.1")
    assert "horizontal axis" in practice.verdict.text()
    type_in(practice.answer, "1 - 0.1")
    click(practice.explore_button)
    assert store.analysis["specificity"].value == pytest.approx(0.9)


def test_choosing_between_two_tests_on_screen(store, practice):
    click(practice.kinds.buttons[Kind.TWO_TESTS])
    type_in(practice.number_field, "3")
    assert [each.isVisible() for each in practice.options] == [True, True, False, False]
    click(practice.options[1])
    assert "costs more" in practice.verdict.text()
    click(practice.options[0])
    click(practice.explore_button)
    assert [test.name for test in store.scenario.tests] == ["A", "B"]


def test_next_passes_over_repeats_until_a_number_is_typed(practice):
    practice.pose(Kind.CHOOSE, 22)
    click(practice.next_button)
    assert practice.number > 24
    type_in(practice.number_field, "22")
    click(practice.next_button)
    assert practice.number == 23
