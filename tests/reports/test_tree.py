import json
from dataclasses import replace
from pathlib import Path

import pytest

from metricsgui.io.reports import json_report, paper, plain_text, sections
from metricsgui.io.reports.report import Report
from metricsgui.io.reports.sections import SECTIONS, Recipe, always
from metricsgui.model import Matrix, Scenario, analyse
from metricsgui.model.metrics import thresholds
from metricsgui.model.presets import OPTIONAL_SECTIONS
from metricsgui.text.blocks import Caption, Data, FigureRow, Number, Quoted, Table
from metricsgui.text.language import set_language
from tests.reports import formats
from tests.reports.expected import STUDIES

TYPED = Report(analyse(STUDIES["typed"]))


@pytest.fixture
def register():
    before = list(SECTIONS)
    yield SECTIONS.append
    SECTIONS[:] = before


@pytest.fixture
def toy(register):
    """Its words would mislead a writer that looked inside them."""

    def build(subject):
        misses = subject.analysis.observed.fn
        luck = Number("five", misses, "luck", (4.5, 6.25), "guess", modelled=True)
        odds = Number("≈ 7", 7.0, "odds")
        yield "No full stop"
        yield Table(["Name", "Amount"], [["Odds", odds]])
        yield Caption("A caption.")
        yield Table(["Name", "Amount"], [["Luck", luck]])
        yield FigureRow(["tree"])
        yield Data({"toy": {"luck": luck, "odds": odds.value}})

    register(Recipe("toy", "Metrics", build, always))


def test_one_registration_reaches_the_json(toy):
    luck = {"value": 5, "interval": [4.5, 6.25], "method": "guess", "modelled": True}
    assert formats.as_json(TYPED)["toy"] == {"luck": luck, "odds": 7}


def test_one_registration_reaches_the_csv(toy):
    assert [list(line.values()) for line in formats.as_csv(TYPED)[-3:]] == [
        ["Metrics", "", "", "", "", "", "", "", "", "No full stop"],
        ["Metrics", "", "Odds", "Amount", "7", "", "", "", "odds", ""],
        [
            "Metrics",
            "A caption.",
            "Luck",
            "Amount",
            "5",
            "4.5",
            "6.25",
            "guess",
            "luck",
            "modelled",
        ],
    ]


@pytest.mark.parametrize("kind", formats.PRINTED)
def test_one_registration_reaches_the_page(qapp, toy, kind):
    text = formats.printed(TYPED, kind)
    assert "Metrics No full stop Name Amount Odds ≈ 7" in text  # a page may end here
    assert "A caption. Name Amount Luck five" in text
    assert ("Frequency tree" in text) == (kind != "text")


def test_no_section_overwrites_anothers_key(register):
    register(Recipe("toy", "Toy", lambda _: [Data({"matrix": {"tp": 0}})], always))
    with pytest.raises(ValueError, match="'tp' is stated twice"):
        json_report.as_json(TYPED)


def test_each_section_is_registered_once():
    ids = [recipe.id for recipe in SECTIONS]
    folders = Path(sections.__file__).parent, Path(paper.__file__).parent
    files = {path.stem for folder in folders for path in folder.glob("[!_]*.py")}
    assert len(set(ids)) == len(ids) and files | set(OPTIONAL_SECTIONS) <= {*ids, "together"}


def leaves(node, path=""):
    if isinstance(node, dict):
        for key, value in node.items():
            yield from leaves(value, f"{path}.{key}".lstrip("."))
    elif isinstance(node, list) and node:
        for value in node:
            yield from leaves(value, f"{path}[]")
    else:
        yield path, node


@pytest.mark.parametrize("study", STUDIES)
def test_every_printed_value_with_an_id_is_in_the_json(study):
    report = Report(analyse(STUDIES[study]), whole=True)
    in_json = {value for _path, value in leaves(formats.as_json(report)) if value != []}
    for block in (block for section in report.sections() for block in section.blocks):
        rows = block.rows if isinstance(block, Table) else []
        rows = [block.numbers] if isinstance(block, Quoted) else rows
        for entry in (entry for row in rows for entry in row):
            if isinstance(entry, Number) and entry.id and not entry.reason:
                assert {entry.value, *(entry.interval or ())} <= in_json, entry


@pytest.mark.parametrize("code", ["en", "es"])
@pytest.mark.parametrize("study", STUDIES)
def test_the_keys_and_columns_of_the_first_release_stay(study, code):
    """`keys-0.1.0.json` lists what that release wrote. A key is listed under one study only."""
    set_language(code)
    report = Report(analyse(STUDIES[study]))
    released = json.loads(Path(__file__).with_name("keys-0.1.0.json").read_bytes()).get(study, [])
    found = {path for path, _value in leaves(formats.as_json(report))}
    assert {key.replace(".no_interval", ".value") for key in released} <= found
    lines = formats.as_csv(report)
    assert ",".join(lines[0]) == "section,table,row,column,value,low,high,method,id,text"
    assert [line["id"] for line in lines].count("mcc") == 1


def test_a_paper_gets_the_models_values_only_on_request_but_a_spreadsheet_keeps_them():
    unasked = Report(analyse(replace(STUDIES["typed"], show_model=False)))
    for words in ("ROC-AUC", "Best thresholds"):
        assert words in plain_text.render(TYPED) and words not in plain_text.render(unasked)
    marks = {line["id"]: line["text"] for line in formats.as_csv(unasked)}
    assert marks["roc_auc"] == marks["best_thresholds.youden.threshold"] == "modelled"


def test_only_the_json_searches_for_floors(monkeypatch):
    searched = []
    monkeypatch.setattr(thresholds, "floor_threshold", lambda *given: searched.append(given))
    plain_text.render(TYPED)
    assert not searched
    json_report.render(TYPED)
    assert searched


def test_no_name_turns_the_text_round_or_breaks_its_encoding(register):
    name = "i\u202el\udcffl\u2067"
    nodes = [name, Caption(name), Table([name], [[name]]), Data({"toy": name})]
    register(Recipe("toy", "Toy", lambda _: nodes, always))
    assert plain_text.render(TYPED).endswith("Toy\n===\n\nill\n\nill\n\nill\nill\n")
    assert json.loads(json_report.render(TYPED).encode())["toy"] == name


def test_isolates_take_no_room_in_a_column():
    def text(name):
        report = Report(analyse(Scenario.of(Matrix(1, 2, 3, 4), positive=name)))
        return next(line for line in plain_text.render(report).splitlines() if line.endswith(" 3"))

    assert text("\u2068ill\u2069").replace("\u2068", "").replace("\u2069", "") == text("ill")
