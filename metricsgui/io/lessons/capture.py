"""From what the window shows to what a lesson can hold: counts or scores, and no columns."""

from dataclasses import replace
from typing import NamedTuple

from metricsgui.io.lessons import banding, values
from metricsgui.io.lessons.draft import Draft, DraftStep, State, state_of
from metricsgui.io.lessons.entries import MAX_VALUE
from metricsgui.io.lessons.left_out import left_out
from metricsgui.io.lessons.reader import parse
from metricsgui.io.lessons.scene import Scene
from metricsgui.io.lessons.settings import BLANK, MAX_NAME, MOST_CLASSES, PAGES_ON_STAGE
from metricsgui.io.lessons.writer import write
from metricsgui.model import Analysis, Classifier, InputError, Source
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.decision_rule import Threshold
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.layout import Layout
from metricsgui.model.scenario import Use
from metricsgui.text.blanks import Count, Exact
from metricsgui.text.evidence import cut_shown
from metricsgui.text.language import LANGUAGES, say, speaking

_ONLY_COUNTS = Notice(
    "A lesson cannot hold these data as they are. The step keeps the counts that the matrix shows."
)
_MOST_LISTED = 600  # different scores: the editor reads them again at every change


class Capture(NamedTuple):
    state: State
    losses: list[Notice]  # how the step differs from the window


def capture(analysis: Analysis, layout: Layout) -> Capture:
    """Its cost does not grow with the data."""
    scenario = analysis.scenario
    _check_classes(analysis)
    test, loss = _test(analysis)
    losses = [loss] if loss else []
    if len(scenario.tests) > 1:
        losses.append(Notice("A step holds one test: the one that the matrix shows."))
    if layout.page not in PAGES_ON_STAGE or layout.page == "groups":  # a step has no columns
        losses.append(Notice("A lesson cannot show this page. The step opens on Explore."))
        layout = replace(layout, page="explore")
    ranking = bool(test.scores) and scenario.use(scenario.test) is Use.RANKING
    held = replace(
        scenario, tests=(test,), active=0, threshold_open=scenario.threshold_open or ranking
    )
    scenes = {}
    for code in LANGUAGES:
        with speaking(code):
            scenes[code] = Scene(replace(held, source=_source(analysis)), layout)
    state = state_of(scenes)
    kept = parse(write(Draft(steps=(DraftStep(before=state, after=state),)))).steps[0].before
    return Capture(state, losses + left_out(Scene(held, layout), kept))


def _check_classes(analysis: Analysis) -> None:
    scenario, table = analysis.scenario, analysis.scenario.multiclass
    names = table.classes if table else (scenario.positive, scenario.negative)
    if len(names) > MOST_CLASSES:
        raise InputError("A lesson can hold at most {most} classes.", most=MOST_CLASSES)
    if any("," in say(name) or len(say(name)) > MAX_NAME for name in names):
        raise InputError(
            "In a lesson, a class's name has no comma and at most {most} characters. Rename it.",
            most=MAX_NAME,
        )


def _source(analysis: Analysis) -> Source:
    """A public data set keeps its credit. A file's name stays private."""
    source = analysis.scenario.source_of(analysis.test)
    if source.illustrative or not (source.title or source.rows_used):
        return BLANK.scenario.source
    if source.rows_used and not isinstance(source.title, Phrase):
        return Source(Phrase("Data from the lesson's author"))
    return Source(say(source.title)[:MAX_NAME].strip())


def _test(analysis: Analysis) -> tuple[Classifier, Notice | None]:
    test, scores = analysis.test, analysis.scores
    if table := test.table:
        plain = Multiclass(table.classes, table.counts, table.focus)
        if scores or analysis.weighted or test.what_if:
            return Classifier(plain), Notice("The step keeps only the counts of all the classes.")
        return Classifier(plain, rule=test.rule), None
    counted = scores and not analysis.weighted
    counts = Classifier((analysis.point if counted else analysis.shown).rounded())
    if scores is None:
        if analysis.observed is None or analysis.weighted or (test.what_if and not test.rule):
            return counts, _ONLY_COUNTS
        return Classifier(analysis.observed, rule=test.rule), None
    if analysis.weighted or not analysis.has_both_classes:
        return counts, _ONLY_COUNTS
    shown = cut_shown(analysis)  # which makes the same calls, and would read otherwise among bands
    rule = Threshold(shown.value if isinstance(shown, Exact) else test.cut or 0.0)
    few = len(scores.positives.scores) + len(scores.negatives.scores) <= _MOST_LISTED
    if few and len(values.listing(listed := banding.listed(scores))) <= MAX_VALUE:
        return Classifier(listed, rule=rule), None
    if len(values.listing(banded := banding.banded(scores, rule.value))) > MAX_VALUE:
        return counts, _ONLY_COUNTS
    return Classifier(banded, rule=rule), Notice(
        "A lesson keeps these {n} scores in narrow bands. The counts at each step's threshold are "
        "exact. Elsewhere, and in the areas under the curves, there can be a small difference.",
        {"n": Count(int(sum(scores.cases.sizes)))},
    )
