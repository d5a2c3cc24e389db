"""No name reorders our sentence, as Qt lays it out."""

import json
import random

import pytest
from PySide6.QtGui import QTextLayout

from metricsgui.cli import main
from metricsgui.text.direction import bare
from metricsgui.text.language import _, say

CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
PIECES = [*CONTROLS, "\u200f", "\u061c", "חולה", "مريض", "٣", "ill", " ", "7", "("]


def in_order(text, ours):
    """Whether the characters of `ours` are drawn from left to right."""
    layout = QTextLayout(text)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    places = [
        line.cursorToX(at)[0] + line.cursorToX(at + 1)[0]
        for at, character in enumerate(text)
        if character in ours
    ]
    assert len(places) == len(ours)
    return places == sorted(places)


def sentence(first, second):
    return f"{first} 12 / 34 {second}: 56 A"


@pytest.mark.parametrize("name", ["\u202eill", "\u2067ill", "חולה", "مريض"])
def test_a_name_would_reorder_the_numbers_if_it_were_not_said(qapp, name):
    assert not in_order(sentence(name, name), "123456A")
    assert in_order(sentence(say(name), say(name)), "123456A")


def test_any_mixture_of_controls_and_scripts_is_contained(qapp):
    chance = random.Random(1)
    for _attempt in range(500):
        first, second = ("".join(chance.choices(PIECES, k=chance.randint(1, 5))) for _n in "ab")
        said = _(sentence("{a}", "{b}"), a=first, b=second)
        assert in_order(said, "123456A"), ascii(said)
        assert say(said) == said
        assert bare(said) == bare(sentence(first, second))


def test_other_text_is_left_alone():
    for text in ("señal “β” ≥ 0,5", "病人", "👩\u200d⚕️"):
        assert say(text) == text


@pytest.mark.parametrize("kind", ["text", "csv", "html", "json"])
def test_an_override_reaches_only_the_data_of_a_report(qapp, tmp_path, kind):
    path, output = tmp_path / "a\u202eb.csv", tmp_path / "report"
    rows = "y,o\u202eld,n\u202eew\ni\u202ell,0.9,0.8\nw\u202eell,0.2,0.6\ni\u202ell,0.4,0.7\n"
    path.write_text(rows + "w\u202eell,0.5,0.1\n", "utf-8")
    names = ["--positive", "i\u202ell", "--score", "o\u202eld", "--score", "n\u202eew"]
    assert main(["report", str(path), *names, "--format", kind, "--output", str(output)]) == 0
    text = output.read_text("utf-8")
    if kind == "json":
        found = json.loads(text)
        assert (found["positive"], found["tests"][0]["name"]) == ("i\u202ell", "o\u202eld")
        text = found["advice"]["why"] + found["methods"]
    assert "\u202e" not in text
