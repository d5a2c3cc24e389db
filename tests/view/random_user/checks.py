"""What must hold after anything that a user does."""

import re

from metricsgui.io.answers import ANSWERS
from metricsgui.model import METRICS, analyse
from metricsgui.model.editing.recalibrating import caught_up
from metricsgui.text import advice, numbers


def same(found, expected):
    assert found == expected, f"\n{found}\nshould be\n{expected}"


def shows_what_the_model_computes(window):
    store = window.store
    if window.projector or window.page.alone or store.concealed:
        return
    fresh = analyse(store.scenario)
    if window.matrix_card.isVisible():
        _check_the_left_column(window, fresh)
    if store.layout.intervals:  # values then take their intervals' digits
        return
    if window.advice.isVisible():
        same(window.advice.recommendation.sheet.value, numbers.number(fresh.advice.value.value))
        same(window.advice.why.text(), advice.why(fresh))
    if store.layout.page == "explore":
        for metric, bar in window.page.board.bars.items():
            assert not bar.isVisible() or bar.value.endswith(
                numbers.number(METRICS[metric].plotted(fresh[metric].value))
            )


def _check_the_left_column(window, fresh):
    matrix, prevalence = window.matrix_card.matrix, window.prevalence.field
    cells = fresh.observed.cells if matrix.measured else fresh.per_population
    for cell, count in zip(matrix.cells.values(), cells.rounded().counts, strict=True):
        if not _is_being_typed_in(cell):
            same(cell.text(), numbers.count(count))
    if window.store.layout.intervals:
        return
    for metric, rate in matrix.rates.items():
        same(rate.value, numbers.percent(float(METRICS[metric](cells))))
    if prevalence.isVisible() and not _is_being_typed_in(prevalence):
        same(prevalence.text(), numbers.percent(fresh.prevalence))


def _is_being_typed_in(field):
    return field.faulty or (field.isModified() and field.hasFocus())


def summary(scenario):
    """What a document must bring back: a correction that waited for a pause is made by then."""
    scenario = caught_up(scenario)
    found = [analyse(scenario, index) for index in range(len(scenario.tests))]
    tests = [(a.observed, a.point, a.prevalence, a.advice, a.test.name) for a in found]
    # Weights are added up from the other end once the classes have been swapped.
    rounded = re.sub(r"\d+\.\d+", lambda digits: f"{float(digits[0]):.8g}", repr(tests))
    rules = [test.rule for test in scenario.tests]
    return rounded, rules, [answer.value(scenario) for answer in ANSWERS]
