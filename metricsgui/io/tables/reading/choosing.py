"""The rows that `--choose-on` sets apart."""

from typing import NamedTuple

from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.reading import filters
from metricsgui.io.tables.reading.columns import read_text
from metricsgui.io.tables.reading.job import Job
from metricsgui.io.tables.spelling import vocabulary
from metricsgui.io.tables.spelling.conditions import Condition
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Mask

_MOST_PARTS = 6  # of a column that splits the rows
_SHOWN = {"!=": "≠", "<=": "≤", ">=": "≥"}
_OPPOSITE = {"=": "≠", "!=": "=", "<": "≥", "<=": ">", ">": "≤", ">=": "<"}


class Split(NamedTuple):
    chooses: Mask  # for each row in use
    choosing: str  # such as "split = train"
    judged: str
    trained: str  # a part of the judged rows that looks like the training rows, if there are others


def split(job: Job, condition: Condition, used: Mask) -> Split:
    """`used` has a flag for each row of the table."""
    column, sign, value = condition
    name, shown = job.table.names[column], "…" if filters.is_private(job, condition) else value
    texts = read_text(job.table, column, job.progress) if sign in ("=", "!=") else None
    chooses = filters.meets(job, condition, used, texts)
    parts = sorted(texts.tally(used & ~chooses)) if texts else []
    choosing, judged = (f"{name} {s} {shown}" for s in (_SHOWN.get(sign, sign), _OPPOSITE[sign]))
    if chooses[used].all():
        raise InputError("Every row in use has {rows}, so none is left to judge.", rows=choosing)
    trained = ""
    if len(parts) == 1 and all(parts) and shown == value:
        judged = f"{name} = {parts[0]}"
    elif 1 < len(parts) <= _MOST_PARTS:
        trained = next(filter(_is_training, parts), "")
        _ask_about_training(job, name, trained)
    return Split(chooses[used], choosing, judged, trained)


def _is_training(part: str) -> bool:
    return not vocabulary.TRAINING.isdisjoint(vocabulary.words_in(part))


def _ask_about_training(job: Job, column: str, trained: str) -> None:
    """Of three parts, choosing on the second would judge the training rows with the test rows."""
    request = job.request
    if not trained or request.only_named or column in request.unused:
        return
    without = {"where": (*request.where, f"{column}!={trained}")}
    raise Question(
        "The rows of “{part}” would be judged too, and a model flatters itself on the rows that it "
        "was trained on. Leave them out with --where '{column}!={part}', or keep them with "
        "--unused '{column}'.",
        Notice("The rows of “{part}” would be judged too. Leave them out?", {"part": trained}),
        [
            Reply(Notice("Leave them out"), without),
            Reply(Notice("Judge them too"), {"unused": (*request.unused, column)}),
        ],
        column=column,
        part=trained,
    )
