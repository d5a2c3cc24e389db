"""Labels that name no class: missing, invalid, or ignored on request."""

from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.spelling import labels, results
from metricsgui.model.base.messages import Notice
from metricsgui.model.source import Reason
from metricsgui.text.blanks import Names


def in_truth(job: Job, name: str, written: set[str], predicted: set[str]) -> dict[str, Reason]:
    """Beside many classes, or beside "valid", a word such as "invalid" is one more class."""
    reasons = _absent(job, written, Reason.NO_TRUTH)
    answers = results.decided(written - reasons.keys())
    sides = set((labels.polarity(answers) or {}).values())
    two = len(set(map(labels.bare, answers))) == 2
    foreseen = set(map(labels.bare, predicted))
    for label in written - reasons.keys() - answers - _named(job, written):
        if results.is_surely_invalid(label):
            aside = bool(sides) or two
        elif results.is_invalid(label):  # "failure" may be the other class of "no"
            aside = len(sides) == 2
        else:
            aside = len(sides) == 2 or (two and labels.bare(label) not in foreseen)
        if aside:
            reasons[label] = Reason.INVALID_TRUTH if results.is_invalid(label) else Reason.NO_TRUTH
    _note(job, name, reasons)
    return reasons


def in_answers(job: Job, name: str, written: set[str], truths: set[str]) -> dict[str, Reason]:
    """A label that the truth has too is a class. Among many classes, so is a doubtful word."""
    reasons = _absent(job, written, Reason.MISSING)
    classes = set(map(labels.bare, truths))
    answers = results.decided(written - reasons.keys())
    two = len(classes) == 2 or labels.polarity(truths) or labels.polarity(answers)
    for label in written - reasons.keys() - answers - _named(job, written):
        if labels.bare(label) not in classes and (two or results.is_surely_invalid(label)):
            reasons[label] = Reason.INVALID if results.is_invalid(label) else Reason.MISSING
    _note(job, name, reasons)
    return reasons


def _absent(job: Job, written: set[str], reason: Reason) -> dict[str, Reason]:
    ignored = labels.matching_any(job.request.ignore, written)
    missing = labels.missing_among(written - ignored)
    return dict.fromkeys(missing, reason) | dict.fromkeys(ignored, Reason.IGNORED)


def _named(job: Job, written: set[str]) -> set[str]:
    """What the user calls a class is one."""
    request = job.request
    return labels.matching_any([*request.order, *filter(None, [request.positive])], written)


def _note(job: Job, name: str, reasons: dict[str, Reason]) -> None:
    absent = Reason.NO_TRUTH, Reason.MISSING
    if written := sorted(text for text, reason in reasons.items() if text and reason in absent):
        where = {"column": name, "labels": Names.of(written)}
        job.notes.append(Notice("Read as missing in “{column}”: {labels}.", where, treatment=True))
