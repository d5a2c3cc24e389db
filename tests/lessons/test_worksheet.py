import re
from collections import Counter, defaultdict
from dataclasses import replace
from decimal import ROUND_HALF_UP, Context
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from metricsgui.io.lessons.reader import parse, shipped
from metricsgui.io.worksheets import moodle, paper
from metricsgui.io.worksheets.handout import handout
from metricsgui.io.worksheets.paper import BLANK, solution
from metricsgui.model import InputError
from metricsgui.model.teaching.inventing import exercise
from metricsgui.model.teaching.practice import Kind
from metricsgui.model.teaching.stories import MEDICAL
from metricsgui.model.teaching.worksheet import LEVELS, SETTINGS, TOPICS, Order, variants
from metricsgui.text.blocks import Table
from metricsgui.text.language import set_language
from metricsgui.text.teaching.exercises import marking, posing
from tests.lessons import printed_sheet
from tests.lessons.printed_sheet import numbers

ORDERS = st.builds(
    Order,
    level=st.sampled_from(LEVELS),
    setting=st.sampled_from(list(SETTINGS)),
    count=st.integers(1, 32),
    variants=st.integers(1, 3),
    seed=st.integers(1, 999_999),
)
GAP = re.compile(r"\{1:NUMERICAL:([^{}]*)\}")


def bank(order, made=None):
    written = moodle.write(order, made or variants(order), defaultdict(lambda: b"png"))
    return list(ElementTree.fromstring(written))


def questions(order, made=None):
    return [each for each in bank(order, made) if each.get("type") != "category"]


def first_match(question, value):
    """As Moodle marks a number."""
    for answer in question.iter("answer"):
        text = answer.findtext("text")
        if text == "*" or abs(float(text) - value) <= float(answer.findtext("tolerance")):
            return answer.get("fraction"), answer.findtext("feedback/text")
    raise AssertionError("no answer takes this value")


@given(ORDERS)
@example(Order(count=40))
@example(Order(count=40, level="advanced"))
@settings(max_examples=10, deadline=None)
def test_every_key_is_what_the_printed_sheet_works_out_to(order):
    made = variants(order)
    online = questions(order, made)
    pages = zip(paper.sheet(order, made).sections, paper.key(order, made).sections, strict=True)
    for variant, (page, key) in enumerate(pages):
        asked, worked = printed_sheet.exercises(page), printed_sheet.exercises(key)
        rows = zip(asked, worked, key.blocks[0].rows, online[variant :: len(made)], strict=True)
        assert len(asked) == order.count
        for blocks, working, (_place, answer, _margin), question in rows:
            right = printed_sheet.solve(blocks)
            assert f"Answer: {answer}" in working
            if isinstance(right, str):
                assert answer.endswith(right)
                marked = question.findall("answer[@fraction='100']/text")
                assert [each.text for each in marked] == [right]
            elif isinstance(right, list):
                gaps = GAP.findall(question.findtext("questiontext/text"))
                assert numbers(answer) == right == [numbers(gap)[0] for gap in gaps]
            else:
                assert numbers(answer) == [pytest.approx(right, rel=0.0051)]
                assert first_match(question, float(f"{right:.3g}"))[0] == "100"
                assert first_match(question, 0.9 * right)[0] == "0"


@given(ORDERS)
@settings(max_examples=8, deadline=None)
def test_no_repeats_and_variants_that_differ_only_in_their_numbers(order):
    made = variants(order)
    plans = [[(p.topic, p.exercise.asks, p.exercise.story) for p in sheet] for sheet in made]
    assert all(plan == plans[0] for plan in plans) and len(set(plans[0])) == order.count
    for topic in TOPICS:  # nothing is asked twice while something waits to be asked
        times = Counter(asks for each, asks, _story in plans[0] if each == topic).values()
        assert max(times, default=0) - min(times, default=0) <= 1
    for alike in zip(*made, strict=True):
        posed = [each.exercise for each in alike]
        numbers = {
            (p.curve, p.letter, *(a.point.rounded().counts for a in p.analyses)) for p in posed
        }
        assert len(numbers) == order.variants
        again = exercise(posed[0].kind, alike[0].number)
        assert (posing.story(again), again.matrix) == (posing.story(posed[0]), posed[0].matrix)
    medical = {story in MEDICAL for _topic, _asks, story in plans[0]}
    assert medical <= {"medical": {True}, "machine-learning": {False}}.get(order.setting, medical)


def test_only_the_chosen_topics_are_asked_and_more_variants_keep_the_first():
    order = Order(("bayes", "choose"), count=8)
    (sheet,) = variants(order)
    assert Counter(each.exercise.kind for each in sheet) == {Kind.BAYES: 4, Kind.CHOOSE: 4}
    assert len({each.exercise.metric for each in sheet[4:]}) == 4
    assert [each.number for each in variants(replace(order, variants=3))[0]] == [
        each.number for each in sheet
    ]
    assert variants(replace(order, seed=2))[0][0].number != sheet[0].number


def test_whatever_is_asked_is_in_the_course():
    steps = [step for lesson in shipped() for step in lesson.steps]
    taught = {
        name for step in steps for text in (step.question, step.answer) for name in text.names()
    }
    asked = {
        asks for topic in TOPICS.values() if topic.kind is not Kind.FILL
        for asks in topic.basic + topic.advanced
    }  # fmt: skip
    offered = {option for n in range(1, 100) for option in exercise(Kind.CHOOSE, n).options}
    assert (asked | offered) - taught == {"floor"}


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"topics": ()}, "at least one"),
        ({"count": 101}, "from 1 to"),
        ({"variants": 0}, "variants"),
        ({"count": 21, "variants": 30}, "together"),
        ({"seed": 0}, "seed"),
        ({"title": "x" * 81}, "title"),
        ({"topics": ("choose",), "setting": "medical", "count": 3}, "Without repeats"),
    ],
)
def test_an_order_past_a_limit_is_refused(fields, said):
    with pytest.raises(InputError, match=said):
        Order(**fields)


def test_moodle_names_the_mistake_as_the_window_does():
    order = Order(("rates", "roc", "bayes"), "advanced", count=12)
    made, named = variants(order), set()
    for (_topic, _number, posed), question in zip(made[0], questions(order, made), strict=True):
        for value in () if posed.options else posed.slips.values():
            if value <= 1 and (slip := posed.mistaken_for(value)):
                fraction, feedback = first_match(question, value)
                right, comment = marking.mark_value(posed, repr(value))
                assert (fraction == "100") == right and feedback[3:-4].split(":")[0] in comment
                named.add(slip)
    assert {"inverse", "even", "numerator", "above", "sensitivity"} <= named


@pytest.mark.parametrize("code", ["en", "es"])
def test_the_bank_keeps_to_moodles_format(code):
    set_language(code)
    everything = bank(Order(count=10, variants=2, title="A/B <b>\x01"))
    assert [each.get("type") == "category" for each in everything] == [True, False, False] * 10
    assert everything[0].findtext("category/text").startswith("$course$/top/A//B <b>/01. ")
    for question in everything:
        text = question.findtext("questiontext/text", "")
        files = [each.get("name") for each in question.iter("file")]
        assert re.findall('@@PLUGINFILE@@/([^"]*)', text) == files
        gaps = GAP.findall(text)
        assert len(gaps) == text.count("{") == 4 * (question.get("type") == "cloze")
        for gap in gaps:
            assert re.fullmatch(r"=\d+:0#[^~#]+(~%0%\d+:\d+#[^~#]+)+", gap)
    assert sum(len(list(each.iter("file"))) for each in everything) == 2


@pytest.mark.parametrize("code", ["en", "es"])
def test_a_handout_has_every_question_and_only_its_key_the_answers(code):
    set_language(code)
    for lesson in shipped():
        blank, key = (handout(lesson, answered).tree.sections[0] for answered in (False, True))
        pages = (printed_sheet.exercises(blank), printed_sheet.exercises(key))
        for step, asked, answered in zip(lesson.steps, *pages, strict=True):
            with_gaps = ".+".join(map(re.escape, step.question.literals))
            assert any(re.fullmatch(with_gaps, each) for each in asked if isinstance(each, str))
            assert step.question.text() in answered
            assert step.answer.text() in answered[1]
            assert not any(step.answer.text() in each for each in asked if isinstance(each, str))


def test_a_handout_leaves_gaps_for_an_earlier_answer_and_its_key_fills_them():
    lesson = parse(
        "title: T\n[step]\nmatrix: 95 5 / 5 95\npopulation: 1000\nthen prevalence: 2 %\n"
        "ask: Se is {sensitivity}. And at {after.prevalence}?\nreveal: {ppv}, at {prevalence}\n"
        "[step]\nask: {ppv} at {prevalence}. Why?\nreveal: Se is still {sensitivity}\n"
        "[step]\nmatrix: 1 2 / 3 4\nprevalence: measured\nask: Now?\nreveal: So\n"
    )
    blank, key = (handout(lesson, answered) for answered in (False, True))

    def cells(made, index):
        step = printed_sheet.exercises(made.tree.sections[0])[index]
        rows = (row for each in step if isinstance(each, Table) for row in each.rows)
        return [printed_sheet.text_of(cell) for row in rows for cell in row[1:]]

    # The answer's counts are copied once, beside the question that they answer.
    assert cells(blank, 0) == ["475", "25", "25", "475", *[BLANK] * 4] and not cells(blank, 1)
    assert cells(key, 0) == cells(key, 1) == ["19", "1", "49", "931"]
    assert {name[0] for name in blank.figures} == {"1", "3"}
    assert "________ at 2\u00a0%. Why?" in blank.tree.sections[0].blocks


def test_a_handout_says_which_counts_nobody_counted_and_has_a_line_for_each_prediction():
    lesson = parse(
        "title: T\n[step]\nmatrix: 66 30 / 15 30\nthen prevalence: 5 %\nask: A?\nreveal: B\n"
        "[step]\nthen threshold: 2\nask: C?\nreveal: D\n"
    )
    blank, key = (handout(lesson, answered).tree.sections[0].blocks for answered in (False, True))

    def above_tables(blocks):
        return [above for above, block in pairwise(blocks) if isinstance(block, Table)]

    assert above_tables(blank) == ["A?", "Per 10,000", "Per 10,000 · modelled"]
    scaled = "Per 10,000 cases (prevalence: 5\u00a0%)"
    assert above_tables(key) == [scaled, f"{scaled} · modelled"]
    assert blank.count(f"Your prediction: {BLANK * 4}") == 2


@pytest.mark.parametrize(
    ("value", "written"),
    [(60, "60.0"), (2.5, "2.50"), (0.05, "0.0500"), (9.996, "10.0"), (0.9996, "0.9996")],
)
def test_the_key_has_the_three_digits_that_the_sheet_asks_for(value, written):
    assert posing.three_digits(value) == written


def test_the_key_rounds_a_final_five_up_as_a_student_does():
    ties = (0.8125, 4.095, 21.25, 0.95 / 0.4, -0.3125, 0.81249)
    assert [*map(posing.three_digits, ties)] == ["0.813", "4.10", "21.3", "2.38", "−0.313", "0.812"]
    by_hand = Context(prec=3, rounding=ROUND_HALF_UP)
    for posed in (exercise(Kind.COMPUTE, number) for number in range(1, 600)):
        wanted = float(by_hand.create_decimal(f"{posed.value:.12g}"))
        assert wanted == 1 or numbers(posing.answer(posed)) == [wanted]


def test_a_choice_by_cost_is_worked_out_in_euros():
    reason, worked = solution(exercise(Kind.CHOOSE, 692912))
    assert reason.startswith("Both mistakes have a price") and reason.endswith("cost €9.50.")
    assert worked.endswith("(200·20 + 10·1,900) / 10,000 = 2.30")


def test_a_worked_accuracy_is_set_against_no_test():
    posed = exercise(Kind.COMPUTE, 203933)  # 100 dangerous bags among 5,000
    assert "with no test at all, would score 0.980." in solution(posed)[1]


@pytest.mark.parametrize("level", LEVELS)
def test_the_right_option_moves_from_each_variant_to_the_next(level):
    order = Order(("roc", "choose", "two-tests"), level, count=12, variants=4)
    for alike in zip(*variants(order), strict=True):
        places = [e.options.index(e.choice) for _topic, _number, e in alike if e.options]
        assert all(one != other for one, other in pairwise(places))
