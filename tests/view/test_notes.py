from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request
from tests.view.driving import click


def test_a_lopsided_loss_is_a_warning_and_other_notes_fold(window, store, tmp_path):
    sick = [f"1,{'' if n % 2 else 50 + n},north" for n in range(40)]
    well = [f"0,{'<2' if n < 3 else n},north" for n in range(60)]
    path = tmp_path / "a.csv"
    path.write_text("\n".join(["ill,marker,centre", *sick, *well, ",5,north", "0,1,south"]))
    store.open(load_scenario(path, Request("ill", "marker", where="centre=north")))
    notes = window.advice.notes
    assert notes.bias.isVisible() and "20 of the 40" in notes.bias.text()
    assert "“ill”" in notes.words.text() and "biased" not in notes.words.text()
    folded = notes.words.text()
    click(notes.more)
    assert notes.words.text().startswith(folded) and "no truth" in notes.words.text()
    click(window.advice.choices)
    assert (store.layout.page, store.layout.decide) == ("decide", "beliefs")
