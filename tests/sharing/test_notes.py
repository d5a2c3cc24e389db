"""A note is worded when it is read, whatever the language was when it was made."""

from dataclasses import replace

import pytest

from metricsgui.io import document
from metricsgui.io.lessons import reader
from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.opening.limits import MAX_COLUMNS
from metricsgui.io.tables.request import Request
from metricsgui.model import InputError, analyse
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.pairing import Mode, Pairing
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.layout import Layout
from metricsgui.text import evidence
from metricsgui.text.comparing.pairs import with_combination
from metricsgui.text.language import explain, speaking

TABLE = (
    "truth,a,b,site\n"
    + "1,0.9,8.5,x\n0,0.2,1.5,x\n" * 1000
    + "1,,7.5,x\n" * 1234
    + "0,0.1,<1,x\n" * 1500
    + "NA,0.5,2.5,x\n" * 2000
    + "0,0.3,2.5,y\n" * 5000
)


def opened(tmp_path):
    (path := tmp_path / "a.csv").write_text(TABLE)
    return load_scenario(path, Request("truth", ("a", "b"), where="site=x"))


def combined(tmp_path):
    scenario = opened(tmp_path).with_test(rule=Threshold(0.125))
    comparison = Comparison([analyse(scenario, index) for index in range(2)])
    pairing = Pairing(comparison.leads.duels[0], comparison.analyses)
    return with_combination(scenario, pairing, Mode.SERIES)


def notes(scenario):
    last = scenario.source_of(scenario.tests[-1])
    return " ".join([*evidence.notes(scenario), *map(explain, last.notes)])


@pytest.mark.parametrize(("first", "then"), [("en", "es"), ("es", "en")])
def test_notes_follow_the_language_also_in_a_document(tmp_path, first, then):
    with speaking(first):
        scenario = combined(tmp_path)
        document.save(tmp_path / "a.mgui", scenario, Layout())
    with speaking(then):
        said = notes(combined(tmp_path))
        assert notes(scenario) == notes(document.load(tmp_path / "a.mgui")[0]) == said
    wanted = {
        "en": ("5,000", "1,234", "1,500", "2,000", "55 %", "0.125", "“site=x”"),
        "es": ("5 000", "1 234", "1 500", "2 000", "55 %", "0,125", "«site=x»"),
    }
    assert not [each for each in wanted[then] if each not in said.replace("\u00a0", " ")]


def test_a_document_with_a_note_for_each_of_many_columns_opens(tmp_path):
    scenario = opened(tmp_path)
    most = scenario.source.notes[:3] * MAX_COLUMNS
    scenario = replace(scenario, source=replace(scenario.source, notes=most))
    document.save(tmp_path / "a.mgui", scenario, Layout())
    assert document.load(tmp_path / "a.mgui")[0].source.notes == most


def test_a_failed_check_is_worded_in_each_edition():
    text = "title: T\n[step]\nmatrix: 1 7 / 1 1\nask: A\nreveal: B\ncheck: sensitivity > 0.5"
    lesson = reader.parse(text)
    for code, found in ("en", "0.125; 0.5"), ("es", "0,125; 0,5"):
        with speaking(code):
            assert found in explain(lesson.steps[0].doubts[0])


def test_why_a_lesson_cannot_be_read_is_translated(tmp_path):
    with pytest.raises(InputError) as refused:
        reader.read(tmp_path / "absent.lesson")
    with speaking("es"):
        assert "no existe" in explain(refused.value)
