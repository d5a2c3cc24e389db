"""The correction of the probabilities, with their metrics before and after."""

from collections.abc import Iterator

from metricsgui.io.reports.subject import Subject
from metricsgui.model.editing.recalibrating import NO_FIT
from metricsgui.text.blocks import Data, FigureRow, Finding, Node, Procedure, Quoted, plain
from metricsgui.text.language import _, say
from metricsgui.text.lists import joined
from metricsgui.text.studies import calibration, decide
from metricsgui.text.studies import recalibration as words


def build(subject: Subject) -> Iterator[Node]:
    analysis = subject.analysis
    for each in subject.analyses:
        if each.test.correction:
            name = f"{say(each.test.name)}: " if subject.compares else ""
            yield Procedure(name + words.procedure(each))
        else:
            left = _("“{name}” was not recalibrated.", name=each.test.name)
            probable = each.scores and each.scores.are_probabilities
            yield from (Procedure(left), f"{left} {say(NO_FIT)}" if probable else left)
    if analysis.test.correction is None:
        return
    found, line, how = words.sides(analysis), words.line(analysis), words.procedure(analysis)
    fit = line._asdict() if line else {"intercept": None, "slope": None}
    corrected = _("The results and the threshold are those of the recalibrated probabilities.")
    yield Finding(subject.of_test(joined(corrected, words.stated_rule(analysis))))
    yield joined(how, words.stated_rule(analysis))
    if line:
        yield Quoted([plain(x, f"recalibration.{key}") for key, x in line._asdict().items()])
    yield words.table(found)
    yield from filter(None, [words.caution(analysis)])
    if not decide.why_no_calibration(analysis):
        yield f"{say(words.BEFORE)}. {calibration.reading(analysis.stated)}"
        yield f"{say(words.AFTER)}. {calibration.reading(analysis)}"
        yield FigureRow(["stated_calibration", "calibration"])
    keys = {
        "method": analysis.test.correction.method,
        **fit,
        "stated_threshold": analysis.test.stated_cut,
        "cross_validated": analysis.test.cross_validates,
        **found,
        "description": how,
    }
    yield Data({"decision": {"recalibration": keys}})
