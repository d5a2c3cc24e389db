import ast
import importlib.util
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metricsgui.io.reports.report import Report
from metricsgui.model import METRICS, Costs, Matrix, Priority, Reason, Scenario, analyse
from metricsgui.text import advice, metrics, rivals
from metricsgui.text.language import set_language

ROOT = Path(__file__).parents[2]
spec = importlib.util.spec_from_file_location("translations", ROOT / "packaging/translations.py")
translations = importlib.util.module_from_spec(spec)
spec.loader.exec_module(translations)

count = st.one_of(st.integers(0, 2), st.integers(0, 500))
scenarios = st.builds(
    Scenario.of,
    st.tuples(count, count, count, count).filter(any).map(lambda c: Matrix(*c)),
    st.sampled_from([None, 0.5, float("inf")]),
    prevalence=st.sampled_from([None, 0, 0.02, 0.5, 0.97, 1]),
    prevalence_known=st.booleans(),
    threshold_open=st.booleans(),
    priority=st.sampled_from([Priority.NONE, *Priority]),
    costs=st.sampled_from([None, None, Costs(5, 1)]),
)


def test_every_string_is_translated():
    assert list(translations.faults()) == []


def test_the_compiled_translations_are_current():
    for path in translations.CATALOGUES:
        assert path.with_suffix(".mo").read_bytes() == translations.compiled(path), path.name


def test_no_widget_is_given_words_that_bypass_translation():
    takes_text = {"Label", "Paragraph", "Button", "caption", "heading", "set_text", "show_text"}
    takes_text |= {"setText", "setToolTip", "addAction", "addMenu", "tell", "setAccessibleName"}
    for path in (ROOT / "metricsgui/view").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            name = isinstance(node, ast.Call) and getattr(
                node.func, "id", getattr(node.func, "attr", "")
            )
            if name in takes_text and node.args and isinstance(node.args[0], ast.Constant):
                assert not re.search("[a-z]{2}", str(node.args[0].value)), (path, node.lineno)


def test_every_metric_and_reason_has_its_words():
    assert list(metrics.WORDS) == list(METRICS)
    assert all(metrics.cause(reason) for reason in Reason)


def test_spanish_never_swaps_accuracy_and_precision():
    set_language("es")
    assert (metrics.name("accuracy"), metrics.name("ppv")) == ("Exactitud", "Precisión (VPP)")


@pytest.mark.parametrize("code", ["en", "es"])
@given(scenarios)
def test_the_advice_is_whole_sentences_for_any_scenario(code, scenario):
    set_language(code)
    (section,) = (each for each in Report(analyse(scenario)).sections() if each.id == "advice")
    for line in section.blocks:
        assert line and not re.search(r"[{}]|\bnan\b|\binf\b|None", line)


def test_sentences_use_the_users_names_and_numbers():
    names = {"positive": "{spam}", "negative": "Sick"}
    set_language("es")
    analysis = analyse(Scenario.of(Matrix(40, 5, 4, 51), prevalence=0.02, **names))
    assert "«{spam}» es rara: 1 de cada 50" in advice.why(analysis)
    assert "4 de cada 5 resultados" in advice.why(analysis)
    assert re.search("«Sick».*0,980", rivals.why_not(analysis, "accuracy"))


@pytest.mark.parametrize(
    ("prevalence", "is_open", "both"),
    [
        (0.14, False, "F1 and nMarkedness"),
        (0.84, False, "F1 of “Well” and nMarkedness"),
        (0.86, False, "F1 of “Well” and nMarkedness"),
        (0.86, True, "PR-AUC of “Well” and ROC-AUC"),
    ],
)
def test_near_the_convention_the_metric_to_read_is_the_rare_ones(prevalence, is_open, both):
    answers = {"negative": "Well", "prevalence": prevalence, "threshold_open": is_open}
    analysis = analyse(Scenario.of(Matrix(900, 100, 100, 900), **answers))
    assert advice.cautions(analysis)[-1].endswith(f"read both {both}.")
