"""The questions that only the whole table raises. `request` names every column."""

from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.request import Request
from metricsgui.model.base.messages import Notice
from metricsgui.text.lists import listed


def _without(column: str, request: Request) -> dict[str, tuple[str, ...]]:
    """Naming some tests means only those, so the others are named too."""
    scores = tuple(name for name in request.scores if name != column)
    return {"scores": scores, "predicted": request.predicted}


def which_of_the_pair(first: str, second: str, request: Request) -> Question:
    return Question(
        "{columns} add up to 1, so they are one model's two classes. Choose only the "
        "positive class's column, with --score.",
        Notice("Which column is the probability of the positive class?"),
        [
            Reply.named(kept, **_without(dropped, request))
            for kept, dropped in ((first, second), (second, first))
        ],
        columns=listed([first, second]),
    )


def direction(column: str, calls: str, request: Request) -> Question:
    names = {"column": column, "calls": calls}
    low = {"lower_scores": (*request.lower_scores, column), "scores": request.scores}
    return Question(
        "The positive calls in “{calls}” are the low scores of “{column}”. Name it with "
        "--lower-score, or use the calls alone with --predicted.",
        Notice("The positive calls in “{calls}” are the low scores of “{column}”.", names),
        [
            Reply(Notice("Low scores mean positive"), _without(column, request) | low),
            Reply(Notice("Leave those scores out"), _without(column, request)),
        ],
        **names,
    )
