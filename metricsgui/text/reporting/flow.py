"""The rows that were read, those left out and why, and those analysed, as boxes of words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from metricsgui.model import Analysis
from metricsgui.model.classifier import Choosing
from metricsgui.model.source import Reason, Source
from metricsgui.text import left_out, numbers
from metricsgui.text.language import _, say

Box = list[str]  # a heading, and the lines under it


class Flow(NamedTuple):
    read: Box
    exits: list[Box]  # in the order in which the rows left
    analysed: Box
    ends: list[Box]  # one test's two results, or each of several tests


def _line(words: str, amount: float) -> str:
    return f"{words}: {numbers.count(amount)}"


def rows_read(source: Source) -> int:
    return (source.rows_used or 0) + source.rows_skipped + source.rows_filtered


def reasons(source: Source, test: str = "") -> dict[str, int]:
    """Why rows are lacking, for that test. With none, they add up to the rows skipped."""
    rows: Counter[Reason] = Counter()
    for each in source.left_out:
        if each.test == test:
            rows[each.reason] += each.rows
    found = {say(left_out.REASONS[reason]): n for reason, n in sorted(rows.items())}
    if not test and (rest := source.rows_skipped - rows.total()) > 0:
        found[_("No usable result") if source.left_out else _("A value is missing")] = rest
    return found


def _trunk(source: Source) -> tuple[Box, list[Box], Box]:
    exits = []
    if source.rows_filtered:
        filters = source.noted("filters")
        why = [_("They do not meet {filters}", filters=filters)] if filters else []
        exits.append([_line(_("Filtered out"), source.rows_filtered), *why])
    if source.rows_skipped:
        why = [_line(*each) for each in reasons(source).items()]
        exits.append([_line(_("Left out"), source.rows_skipped), *why])
    analysed = [_line(_("Rows analysed"), source.rows_used or 0)]
    return [_line(_("Rows read"), rows_read(source))], exits, analysed


def chosen_elsewhere(analyses: Sequence[Analysis]) -> Choosing | None:
    """The choosing cases, if they are another table's, with rows read and left out of its own."""
    apart = (each.test.choosing for each in analyses)
    return next((each for each in apart if each and each.source), None)


def of_choosing(analyses: Sequence[Analysis]) -> str:
    """That table's flow, in words. Empty if there is none."""
    choosing = chosen_elsewhere(analyses)
    if not (choosing and choosing.source):
        return ""
    lacking = [
        _("Without a result of “{name}”: {n}.", name=each.test.name, n=numbers.count(rows))
        for each in analyses
        if each.scores and (rows := sum(reasons(choosing.source, each.test.name).values()))
    ]
    head = _("To choose the thresholds, “{rows}” was read too.", rows=choosing.name)
    return " ".join([head, in_words(Flow(*_trunk(choosing.source), [])), *lacking])


def flow(analyses: Sequence[Analysis], binary: bool) -> Flow:
    source, test = analyses[0].scenario.source, analyses[0].test
    read, exits, analysed = _trunk(source)
    chooser, choosing = test.chooser, chosen_elsewhere(analyses)
    if choosing:
        read.append(say(choosing.judged))
    if test.choosing and test.rows and chooser.rows and chooser.rows.dataset is test.rows.dataset:
        apart = _("Set apart to choose, {rows}", rows=test.choosing.name)
        analysed.append(_line(apart, len(chooser.rows)))
    own = [each for each in analyses if each.observed and not (each.test.own or each.test.source)]
    if len(analyses) > 1:
        ends = [_of_test(each, source, binary) for each in own]
    else:
        ends = [box for each in own if binary for box in _results(each)]
        totals = (each.observed.total for each in own if each.observed)
        analysed += [_line(_("Cases"), total) for total in totals if total != source.rows_used]
    return Flow(read, exits, analysed, ends)


def _classes(analysis: Analysis, positives: float, negatives: float) -> Box:
    scenario = analysis.scenario
    return [_line(say(scenario.positive), positives), _line(say(scenario.negative), negatives)]


def _results(analysis: Analysis) -> list[Box]:
    seen = analysis.observed
    assert seen
    return [
        [_line(_("Tests positive"), seen.tp + seen.fp), *_classes(analysis, seen.tp, seen.fp)],
        [_line(_("Tests negative"), seen.fn + seen.tn), *_classes(analysis, seen.fn, seen.tn)],
    ]


def _of_test(analysis: Analysis, source: Source, binary: bool) -> Box:
    seen, name = analysis.observed, analysis.test.name
    assert seen
    own = reasons(source, name)
    twice = sum(own.values()) + source.rows_skipped - source.skipped_by(name)
    return [
        say(name),
        _line(_("Cases"), seen.total),
        *(_classes(analysis, seen.positives, seen.negatives) if binary else ()),
        *(_line(*each) for each in own.items()),
        *([_line(_("Of those, left out above"), twice)] if twice else ()),
    ]


def in_words(found: Flow) -> str:
    """The diagram's caption, and all of it where nothing can be drawn."""
    boxes = [found.read, *found.exits, found.analysed]
    return " ".join(f"{head} ({'; '.join(rest)})." if rest else f"{head}." for head, *rest in boxes)
