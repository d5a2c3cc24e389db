from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from metricsgui.model import Classifier, Matrix, Scenario
from tests.view.driving import click, type_in


def test_a_lopsided_loss_is_a_warning_and_other_notes_fold(window, store, tmp_path):
    sick = [f"1,{'' if n % 2 else 50 + n},north" for n in range(40)]
    well = [f"0,{'<2' if n < 3 else n},north" for n in range(60)]
    path = tmp_path / "a.csv"
    path.write_text("\n".join(["ill,marker,centre", *sick, *well, ",5,north", "0,1,south"]))
    store.open(load_scenario(path, Request("ill", "marker", where="centre=north")))
    notes = window.advice.notes
    assert notes.bias.isVisible() and "(20 of 40)" in notes.bias.text()
    assert "“ill”" in notes.words.text() and "biased" not in notes.words.text()
    folded = notes.words.text()
    click(notes.more)
    assert notes.words.text().startswith(folded) and "no truth" in notes.words.text()
    click(window.advice.choices)
    assert (store.layout.page, store.layout.decide) == ("decide", "beliefs")


def test_a_threshold_is_shown_and_typed_as_its_grade(window, store, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("ill,risk\n1,high\n1,intermediate\n0,intermediate\n0,low\n1,high\n0,low\n")
    store.open(load_scenario(path, Request("ill", "risk")))
    type_in(window.threshold.field, "High")
    assert store.analysis.observed == Matrix(2, 1, 0, 3)
    assert window.threshold.field.text() == "high" and "≥ high" in window.threshold.note.text()


def test_the_advice_names_the_winner_only_while_there_are_tests_to_compare(window, store):
    tests = Classifier(Matrix(45, 5, 22, 128), "keen"), Classifier(Matrix(5, 45, 0, 150), "shy")
    store.open(Scenario(tests))
    assert window.advice.winner.isVisible() and "“keen”" in window.advice.winner.words.text()
    store.undo()
    assert not window.advice.winner.isVisible()
