"""Writing a lesson and reading it again gives the same lesson."""

import re
from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metricsgui.io.lessons import is_lesson
from metricsgui.io.lessons.capture import capture
from metricsgui.io.lessons.draft import Draft, DraftStep, Key, state_of
from metricsgui.io.lessons.entries import one_line
from metricsgui.io.lessons.reader import parse, read, shipped
from metricsgui.io.lessons.sentences import escaped
from metricsgui.io.lessons.settings import BLANK, SETTINGS, STAGING
from metricsgui.io.lessons.writer import write
from metricsgui.io.options import Options
from metricsgui.io.tables.load import load_scenario
from metricsgui.model import METRICS, Cases, Costs, InputError, Matrix, Scenario, Scores, analyse
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.editing.roster import TWO_TESTS
from metricsgui.model.evidence.rates import Rates
from metricsgui.model.layout import Layout
from metricsgui.model.teaching.examples import EXAMPLES
from metricsgui.paths import DOCS
from metricsgui.text.evidence import threshold
from metricsgui.text.language import LANGUAGES, explain, say, speaking

COURSE = pytest.mark.parametrize("lesson", shipped(), ids=lambda lesson: lesson.name)


def facts_of(scene):
    """Without the writer's help."""
    scenario, test = scene.scenario, scene.scenario.test
    plain = {each.name: getattr(scenario, each.name) for each in fields(scenario)}
    del plain["tests"]
    plain |= {"positive": say(scenario.positive), "negative": say(scenario.negative)}
    evidence = test.table and (test.table.classes, test.table.counts.tolist(), test.table.focus)
    return plain, evidence, test.scores and test.scores.values.tolist(), test.measured[1], test.cut


def told(step):
    return step.title, step.question.text(), step.answer.text(), step.guess, step.doubts


def one_step(scenario, layout=None):
    state, losses = capture(analyse(scenario), layout or Layout())
    return Draft(steps=(DraftStep(before=state, after=state),)), " ".join(map(explain, losses))


@COURSE
def test_a_shipped_lesson_is_written_whole(lesson):
    again = parse(write(Draft.of(lesson)))
    assert again.text.startswith(lesson.text.partition("\n")[0])
    for code in LANGUAGES:
        with speaking(code):
            assert (again.title, again.summary) == (lesson.title, lesson.summary)
            for new, old in zip(again.steps, lesson.steps, strict=True):
                assert told(new) == told(old)
                assert [c.text for c in new.claims] == [c.text for c in old.claims]
                for a, b in ((new.before, old.before), (new.after, old.after)):
                    assert (a.layout, a.stage, a.target) == (b.layout, b.stage, b.target)
                    assert facts_of(a) == facts_of(b)


@COURSE
def test_steps_keep_their_words_and_scenes_in_any_order(lesson):
    draft = Draft.of(lesson)
    again = parse(write(replace(draft, steps=draft.steps[::-1])))
    for code in LANGUAGES:
        with speaking(code):
            for new, old in zip(again.steps[::-1], lesson.steps, strict=True):
                assert told(new) == told(old)
                for a, b in ((new.before, old.before), (new.after, old.after)):
                    # An automatic stage also gains the sliders that the step must now set.
                    assert b.stage is None or a.stage.parts >= b.stage.parts
                    assert state_of({code: a}) == state_of({code: b})


typed = st.lists(st.text(max_size=8) | st.sampled_from([*"{}:#\n ", "[step]", "{ppv}"])).map(
    lambda parts: "".join(parts)[:100]
)
COVID = one_step(EXAMPLES["covid"])[0]


@given(typed, typed, typed)
@settings(max_examples=60, deadline=None)
def test_any_typed_text_comes_back(tmp_path_factory, title, first, second):
    ask = f"<{escaped(first)}{{tp}}{escaped(second)}>"
    step = COVID.steps[0].with_lines({Key("ask", "es"): ask, Key("title", "en"): title})
    path = tmp_path_factory.getbasetemp() / "typed.lesson.txt"
    path.write_bytes(write(Draft(steps=(step,))).encode())
    again = read(path).steps[0]
    assert is_lesson(path)
    assert (again.title, again.question.text()) == (
        one_line(title),
        one_line(f"<{first}40{second}>"),
    )


def test_every_setting_that_carries_over_is_written():
    unwritten = {name for name, value in state_of({"en": BLANK})["en"].items() if value is None}
    assert unwritten - {"scores", "class", "source"} == {*STAGING, "point"} <= set(SETTINGS)


@pytest.mark.parametrize(
    "scenario",
    [
        *EXAMPLES.values(),
        Scenario.of(Matrix(1, 1, 1, 1)),
        Scenario.of(Matrix(9, 1, 2, 8), 0.3, costs=Costs(1.125, 1000), prevalence=1 / 3, beta=0.5),
        Scenario.of(Scores([1, 0, 1, 0], [0.1 + 0.2, 1e-7, 1234.5, -2]), 0.30000000000000004),
        Scenario.of(Scores([1, 0, 1, 0], [0.9, 0.2, 0.4, 0.6])),
        Scenario.of(Scores([1, 0, 1, 0], [1, 5, 7, 5], lower_is_positive=True), 2),
        Scenario.of(Scores(Cases([1, 0, 1, 0], counts=[3, 4, 5, 10**9]), [6, 5, 1, 0]), 2),
    ],
)
def test_a_captured_step_gives_the_windows_numbers(scenario):
    layout = Layout(slots=("roc", "tree"), drawn=("f1",), own_scale=True)
    draft, losses = one_step(scenario, layout)
    scene, shown = parse(write(draft)).steps[0].before, analyse(scenario)
    assert (losses, replace(scene.layout, crowd=None)) == ("", layout)
    assert scene.analysis.advice.metric == shown.advice.metric
    for metric in METRICS:
        assert scene.analysis[metric].value == pytest.approx(shown[metric].value, nan_ok=True)


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        (Scenario.of(Scores(np.arange(5000) % 3 == 0, np.arange(5000.0)), 70), "5,000 scores"),
        (Scenario.of(Scores(Cases([1, 0, 1], weights=[1, 2, 1]), [6, 5, 1]), 2), "the counts"),
        (Scenario.of(Scores([1, 1], [6, 1]), 2), "the counts"),
        (Scenario.of(Rates(0.9, 0.8), prevalence=0.1), "the counts"),
        (TWO_TESTS, "one test"),
        (replace(EXAMPLES["covid"], interval_method="exact"), "the intervals"),
    ],
)
def test_what_a_lesson_cannot_hold_is_said(scenario, words):
    draft, losses = one_step(scenario)
    kept = parse(write(draft)).steps[0].before.analysis
    assert words in losses
    assert kept["sensitivity"].value == pytest.approx(analyse(scenario)["sensitivity"].value)


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("shape", [np.positive, np.exp, lambda z: 1 / (1 + np.exp(-9 * z))])
@pytest.mark.parametrize("prevalence", [0.005, 0.4])
def test_many_scores_keep_their_counts_and_nearly_their_areas(prevalence, shape, lower):
    random = np.random.default_rng(1)
    truth = random.random(50_000) < prevalence
    values = shape((random.normal(size=len(truth)) + 2 * truth) * (-1 if lower else 1))
    scenario = Scenario.of(Scores(truth, values, lower), float(values[truth][0]))
    kept, shown = parse(write(one_step(scenario)[0])).steps[0].before.analysis, analyse(scenario)
    assert (kept.observed, kept.scores.span) == (shown.observed, shown.scores.span)
    assert kept["roc_auc"].value == pytest.approx(shown["roc_auc"].value, abs=0.001)
    assert kept["pr_auc"].value == pytest.approx(shown["pr_auc"].value, abs=0.005)


def test_a_comma_in_a_class_is_refused():
    with pytest.raises(InputError, match="comma"):
        one_step(replace(EXAMPLES["covid"], positive="Ill, badly"))


def test_no_column_file_name_or_order_of_rows_reaches_a_lesson(tmp_path):
    path = tmp_path / "ward7.csv"
    path.write_text("name,label,score\nAna,1,0.4\nBea,0,0.2\nCid,1,0.9\nDov,0,0.6\n")
    scenario = replace(load_scenario(path, Options().request), kept_columns=("name",))
    text = write(one_step(scenario)[0])
    assert "scores: 0.9 0.4 / 0.6 0.2" in text
    assert [word for word in ("ward7", "name", "Ana") if word in text] == []
    assert not parse(text).steps[0].before.scenario.source.illustrative


def test_the_spanish_manual_keeps_up_with_the_english_one():
    english, spanish = ((DOCS / name).read_text("utf-8") for name in ("lessons.md", "ensenar.md"))
    quoted = set(re.findall(r"`([^`\n]+)`", english.partition("### Settings")[2]))
    assert [n for n in quoted if re.fullmatch("[a-z_ -]+", n) and f"`{n}`" not in spanish] == []
    example = spanish.partition("```lesson")[2].partition("```")[0]
    assert parse(example).steps[0].doubts == ()


@pytest.mark.parametrize("cut", [1800.6123456789, 1800.65])
@pytest.mark.parametrize("lower", [False, True])
def test_a_step_and_its_words_have_the_threshold_that_the_window_showed(cut, lower):
    values = np.append(np.linspace(0, 1799, 3000), np.linspace(1802, 4000, 3000))
    scores = Scores(Cases(np.arange(6000) % 3 == 0), values, lower)
    analysis = analyse(Scenario.of(scores).with_test(rule=Threshold(cut)))
    (step,) = one_step(analysis.scenario)[0].steps
    (kept,) = parse(write(Draft(steps=(step.with_lines({Key("ask"): "{threshold}"}),)))).steps
    assert threshold(kept.before.analysis) == kept.question.text() == threshold(analysis)
    assert kept.before.analysis.observed == analysis.observed


def test_a_change_works_out_only_the_steps_that_it_reaches():
    steps = (f"[step]\nscores: 9 {n} / 5 2\nask: {{ppv}}?\nreveal: {{f1}}\n" for n in range(6))
    draft = Draft.of(parse("title: T\n" + "".join(steps)))
    old, new = (parse(write(each)).steps for each in (draft, draft.spliced(2, 3)))
    assert [a is b for a, b in zip((*old[:2], *old[3:]), new, strict=True)].count(False) == 1
