import math
import re

import pytest

from metricsgui.io.lessons.reader import shipped
from metricsgui.model import Matrix, Scenario, analyse
from metricsgui.model.teaching import facts
from metricsgui.text.language import LANGUAGES, set_language

# Names, and the two figures that `test_the_course_notes_figure` works out.
TYPED = r"F1|1\s−\sPT|95\s%|0[.,]751|0[.,]73"
lessons = pytest.mark.parametrize("lesson", shipped(), ids=lambda lesson: lesson.title)


def test_there_are_twelve():
    assert len(shipped()) == 12


@lessons
@pytest.mark.parametrize("code", LANGUAGES)
def test_steps_are_short_checked_and_type_no_numbers(lesson, code):
    set_language(code)
    assert 5 <= len(lesson.steps) <= 8
    for step in lesson.steps:
        assert step.claims and step.title and (step.before.target or step.after.target)
        assert not step.doubts
        assert len(step.question.text()) <= 160 and len(step.answer.text()) <= 230
        typed = " ".join(step.question.literals + step.answer.literals)
        assert not re.search(r"\d", re.sub(TYPED, "", typed)), typed


@lessons
def test_both_languages_quote_the_same_numbers(lesson):
    for english, spanish in zip(*(each.steps for each in lesson.editions.values()), strict=True):
        assert english.after.scenario.positive != "Positive" != spanish.after.scenario.positive
        for part in ("question", "answer"):
            texts = [getattr(step, part).text() for step in (english, spanish)]
            first, second = (sorted(re.findall(r"(?<!F)\d+", text)) for text in texts)
            assert texts[0] != texts[1] and first == second, texts


@pytest.mark.parametrize("name", facts.OF_ALL_CLASSES)
def test_a_figure_of_all_classes_is_undefined_once_their_table_has_gone(name):
    assert math.isnan(facts.value(analyse(Scenario.of(Matrix(4, 3, 2, 1))), name))
