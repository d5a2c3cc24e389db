import codecs
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metricsgui.io.lessons.reader import MAX_BYTES, parse, read
from metricsgui.io.lessons.settings import SETTINGS, TARGETS
from metricsgui.model import METRICS, Costs, InputError, Priority
from metricsgui.model.teaching import facts
from metricsgui.paths import DOCS, RESOURCES
from metricsgui.text.language import LANGUAGES, explain, set_language

MANUAL = (DOCS / "lessons.md").read_text("utf-8")
EXAMPLE = re.search(r"```lesson\n(.*?)```", MANUAL, re.DOTALL)[1]
FILES = [path.read_text("utf-8") for path in sorted((RESOURCES / "lessons").iterdir())]
START = "title: T\n[step]\nmatrix: 40 5 / 4 51\nask: Q\nreveal: A\n[step]\n"


def second_step(lines, ask="Q", reveal="A"):
    return parse(f"{START}{lines}\nask: {ask}\nreveal: {reveal}").steps[1]


def plain(sentence):
    return sentence.text().replace("\u00a0", " ")


def test_the_manuals_example_in_both_languages():
    lesson = parse(EXAMPLE)
    (step,) = lesson.steps
    assert plain(step.question) == "A positive is right 90 % of the time. And where 1 % are sick?"
    # Of 10,000: 90 of the 100 sick, and 990 of the 9,900 healthy.
    assert plain(step.answer) == "Only 8.33 %: there are 990 false alarms for 90 true positives."
    assert (step.before.target, step.after.target) == ("prevalence", "rate_ppv")
    set_language("es")
    assert lesson.title == "Una enfermedad rara"
    assert plain(lesson.steps[0].answer).startswith("Solo el 8,33 %")
    assert lesson.steps[0].after.scenario.positive == "Enfermo"


def test_the_manual_names_every_setting_and_placeholder():
    names = [*SETTINGS, *(name for name in facts.NAMES if name not in METRICS)]
    assert [name for name in names if f"`{name}`" not in MANUAL] == []


def test_everything_but_the_pointer_carries_over():
    text = START.replace("ask", "point: fn\nthen costs: 20 1\nthen priority: catch-all\nask")
    first, second = parse(f"{text}ask: Q\nreveal: A").steps
    assert first.before.scenario.costs is None and first.after.target == "fn"
    assert second.before.scenario == first.after.scenario and second.before.target is None
    assert second.after.scenario.costs == Costs(20, 1)
    assert second.after.scenario.priority is Priority.CATCH_ALL


def test_the_order_of_a_steps_lines_does_not_matter():
    step = second_step("threshold: 5\nscores: 9 7 4 / 5 2", "{tp} {fn} {fp} {tn} {roc_auc}")
    assert plain(step.question) == "2 1 1 1 0.833"


def test_three_classes_and_back_to_two():
    lines = "class: 2\nclasses: X, Y, Z\nmatrix: 5 1 0 / 2 6 0 / 0 1 5\nthen matrix: 1 2 / 3 4"
    step = second_step(lines, "{positive} {tp} {fp} {overall_accuracy}", "{positive} {total}")
    assert (plain(step.question), plain(step.answer)) == ("Y 6 2 80 %", "Positive 10")


def test_styles_and_real_sources():
    step = second_step("source: Ward 4", "{ppv:number} {f1:percent} {fnr:frequency} {recommended}")
    assert plain(step.question) == "0.909 89.9 % 1 in 9 nMarkedness"
    assert step.before.scenario.source.title == "Ward 4"
    assert not step.before.scenario.source.illustrative


def test_a_class_name_is_never_read_as_a_placeholder():
    assert plain(second_step("classes: {tp}, <b>", "{positive}{negative}").question) == "{tp}<b>"


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("prevalance: 2 %", "Did you mean “prevalence”"),
        ("prevalence: 5", "needs its % sign"),
        ("prevalence: 120 %", "between 0 and 100"),
        ("prevalence.es: 2 %", "same in every language"),
        ("just some words", "name: value"),
        ("matrix: 1 2 3 4", "rows"),
        ("matrix: 1 2 / 3 -4", "negative"),
        ("matrix: 0 0 / 0 0", "no cases"),
        ("scores: 1 2 3", "slash"),
        ("scores: 1*0 / 3", "1 or more"),
        ("scores: 1*2.5 / 3", "2.5"),
        ("classes: Sick, Sick", "2 different names"),
        ("class: 2", "three or more"),
        ("costs: 1,000 1", "thousands"),
        ("plots: roc roc", "different names"),
        ("point: nowhere", "nowhere"),
        ("page: lessons", "lessons"),
        ("plots:", "no value"),
        ("ask.fr: Quoi?", "en, es"),
        ("then ask: Q", "before a setting"),
        ("ask.en: {ppv", "no partner"),
        ("ask.en: {ppv:>999999999}", "number, percent"),
        ("ask.en: {ppv.__class__}", "before, after"),
        ("ask.en: {__import__('os')}", "__import__"),
        ("ask.en: {macro_f1}", "three or more"),
        ("ask.en: " + "x" * 501, "too long"),
        ("check: ppv", "compares"),
        ("check: tp < 1; ppx > 0", "ppx"),
    ],
)
def test_a_fault_is_refused_with_its_line(line, says):
    with pytest.raises(InputError) as refusal:
        second_step(line)
    assert str(refusal.value).startswith("Line 7: ") and says in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("check: ppv < 5 %", "Found: 0.9091; 0.05"),
        ("check: tp < tp", "does not hold"),
        ("check: 0 < ppv < 0.5", "does not hold"),
        ("check: ppv = undefined", "does not hold"),
        ("check: ppv ~ 0.89", "does not hold"),
        ("check: tp = 40; recommended = f1", "Found: nMarkedness"),
    ],
)
def test_a_check_that_fails_marks_its_step(line, says):
    (doubt,) = second_step(line).doubts
    assert says in explain(doubt)


@pytest.mark.parametrize(("scores", "cut"), [("0.4 0.3 / 0.1", 0.5), ("9 7 / 5 2", 7)])
def test_scores_keep_the_threshold_that_a_lesson_was_written_for(scores, cut):
    step = second_step(f"scores: {scores}\npriority: catch-all\ncosts: 1 9")
    assert step.after.analysis.threshold == cut


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "Line 1: The lesson has no steps"),
        ("[step]\nmatrix: 1 2 / 3 4", "Line 1: A line with “title:”"),
        ("title: T\n\n[step]\nask: Q\nreveal: A", "Line 3: The first step needs"),
        (START + "ask: Q", "Line 6: A line with “reveal:”"),
        (START + "matrix: 1 2 / 3 4\nscores: 1 / 2", "Line 8: Line 7 has already"),
        (START + "[step]\n" * 99, "Line 105: A lesson can have at most 100 steps"),
    ],
)
def test_a_faulty_outline_is_refused(text, says):
    with pytest.raises(InputError, match=says):
        parse(text)


def test_a_refusal_is_in_the_users_language():
    set_language("es")
    with pytest.raises(InputError) as refusal:
        second_step("plots:")
    assert explain(refusal.value) == "Línea 7: «plots» no tiene valor."


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp1252"),
    ],
)
@pytest.mark.parametrize("title", ["Año", "Año: €5", "¿Qué “precisión” tendrá la niña?"])
def test_however_notepad_saves_it(tmp_path, mark, encoding, title):
    path = tmp_path / "mine.lesson"
    text = START.replace("T", title).removesuffix("[step]\n").replace("\n", "\r\n")
    path.write_bytes(mark + text.encode(encoding))
    assert read(path).title == title


def test_a_missing_or_oversized_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read(tmp_path / "none.lesson")
    (tmp_path / "big.lesson").write_text(EXAMPLE + "#" * MAX_BYTES, "utf-8")
    with pytest.raises(InputError, match="1000 kB"):
        read(tmp_path / "big.lesson")


def plays_or_is_refused(text):
    try:
        lesson = parse(text)
    except InputError as error:
        assert re.match(r"Line \d+: ", str(error)) and len(str(error)) < 400
        return
    for code in LANGUAGES:
        set_language(code)
        assert all(step.question.text() and step.answer.text() for step in lesson.steps)
    set_language("en")


numbers = st.sampled_from(["0", "1", "2", "7", "0,5", "-1", "1e15", "1e-300", "1e308", "inf", "²"])
lists = st.lists(numbers, min_size=2, max_size=3).map(" ".join)
names = st.sampled_from([*facts.NAMES, "recommended", "positive", "before.ppv", "undefined"])
values = st.one_of(
    numbers,
    lists,
    numbers.map("{} %".format),
    st.lists(lists, min_size=2, max_size=3).map(" / ".join),
    st.sampled_from([*TARGETS, *METRICS, "yes", "no", "A, B", "A, B, C", "scatter f1"]),
    st.text(max_size=12),
)
lines = st.one_of(
    st.builds(
        "{}{}: {}".format, st.sampled_from(["", "then "]), st.sampled_from([*SETTINGS]), values
    ),
    st.builds("check: {} {} {}".format, names, st.sampled_from("<=>~"), names | values),
)


@settings(max_examples=400)
@given(st.lists(lines, max_size=2), names, st.sampled_from(["", ":frequency", ":percent"]))
def test_any_settings_play_or_are_refused(chosen, name, style):
    plays_or_is_refused("\n".join([START, *chosen, f"ask: {{{name}{style}}}", "reveal: A"]))


@settings(max_examples=200)
@given(st.sampled_from(FILES), st.floats(0, 1), st.integers(0, 30), st.text(max_size=8))
def test_any_damage_plays_or_is_refused(text, place, cut, patch):
    start = int(place * len(text))
    plays_or_is_refused(text[:start] + patch + text[start + cut :])


@given(data=st.binary(max_size=200))
def test_any_bytes_are_refused(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "noise.lesson"
    path.write_bytes(data)
    with pytest.raises(InputError):
        read(path)
