"""The questions that the roles of columns raise. Each reply settles its question for good."""

from collections.abc import Sequence

from metricsgui.io.tables.questions import Question, Reply
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles import agreement, design
from metricsgui.io.tables.roles.facts import Facts
from metricsgui.io.tables.roles.predictions import Predictions
from metricsgui.io.tables.roles.truth import names_the_truth
from metricsgui.model.base.messages import Notice
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.text.lists import listed

_MOST_REPLIES = 12


def names(columns: Sequence[Facts]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)


def _unused(words: Notice, column: Facts, request: Request) -> Reply:
    return Reply(words, {"unused": (*request.unused, column.name)})


def truth(found: Sequence[Facts], columns: Sequence[Facts]) -> Question:
    message = Notice(
        "Which column holds the truth? Name it with --truth. The columns are {columns}."
    )
    measured = [c for c in columns if c.has_fractions and names_the_truth(c)]
    if measured and not found:
        message = Notice(
            "“{column}” has numbers that name no class, and the truth must be classes. Correct "
            "it, or name another column with --truth. The columns are {columns}."
        )
    return Question(
        message.template,
        Notice("Which column holds the truth?"),
        [Reply.named(c.name, truth=c.name) for c in (found or columns)[:_MOST_REPLIES]],
        column=measured[0].name if measured else "",
        columns=listed(names(columns), 30),
    )


def predictions(found: Predictions, truth: Facts, columns: Sequence[Facts]) -> Question:
    def reply(words: Notice, chosen: Sequence[Facts]) -> Reply:
        calls = [c for c in chosen if c not in found.scores and agreement.could_call(c, truth)]
        scores = [c for c in chosen if c not in calls]
        return Reply(words, {"scores": names(scores), "predicted": names(calls)})

    known = [*found.scores, *found.calls]
    if known:
        more = [[*known, column] for column in found.doubtful]
        choices = [known, *(each for each in more if len(each) <= MAX_TESTS)]
        choices += [[column] for column in found.doubtful]
    else:
        offered = found.doubtful or [c for c in columns if c is not truth]
        choices = [[column] for column in offered]
        choices += [offered] if 1 < len(found.doubtful) <= MAX_TESTS else []
    replies = [
        reply(Notice("{names}", {"names": listed(names(each), MAX_TESTS)}), each)
        for each in choices[:_MOST_REPLIES]
    ]
    replies += [
        Reply(Notice("“{name}”, as a score", {"name": c.name}), {"scores": (c.name,)})
        for c in found.doubtful[:_MOST_REPLIES]
        if c.is_numeric and len(c.labels) > 2 and agreement.could_call(c, truth)
    ]
    return Question(
        "Which column holds the predictions? Name it with --score or --predicted. The "
        "columns are {columns}.",
        Notice("Which columns hold the predictions?"),
        replies,
        columns=listed(names(columns), 30),
    )


def outliers(calls: Facts, scores: Sequence[Facts]) -> Question:
    as_written = {"predicted": (calls.name,), "scores": names(scores)}
    replies = [Reply(Notice("1 is a positive call"), as_written)]
    if scores:
        low = {"lower_scores": names(scores)}
        replies.insert(0, Reply(Notice("Judge the scores alone, with low ones as positive"), low))
    return Question(
        "“{column}” seems to mark a positive with −1, as outlier detectors do, and the truth with "
        "1. Write its calls as 1 and 0, or name its scores with --lower-score. If 1 is a positive "
        "call, name it with --predicted.",
        Notice("“{column}” seems to mark a positive with −1. Does it?", {"column": calls.name}),
        replies,
        column=calls.name,
    )


def too_many(scores: Sequence[Facts]) -> Question:
    return Question(
        "Up to {most} scores can be compared. Choose among {columns} with --score.",
        Notice("Up to {most} scores can be compared. Which comes first?", {"most": MAX_TESTS}),
        [Reply.named(c.name, scores=(c.name,)) for c in scores[:_MOST_REPLIES]],
        most=MAX_TESTS,
        columns=listed(names(scores), 30),
    )


def count(column: Facts, request: Request) -> Question:
    replies = [Reply(Notice("It counts cases"), {"count": column.name})]
    if design.is_weight(column, ()):
        replies.append(Reply(Notice("They are sampling weights"), {"weight": column.name}))
    return Question(
        "Does “{column}” count cases? If so, name it with --count, or with --weight if it holds "
        "sampling weights. If not, give --unused for it, or --only-named.",
        Notice("Does “{column}” count cases?", {"column": column.name}),
        [*replies, _unused(Notice("Each row is one case"), column, request)],
        column=column.name,
    )


def weight(column: Facts, request: Request) -> Question:
    return Question(
        "Does “{column}” hold sampling weights? If so, name it with --weight. If not, give "
        "--unused for it, or --only-named.",
        Notice("Does “{column}” hold sampling weights?", {"column": column.name}),
        [
            Reply(Notice("They are sampling weights"), {"weight": column.name}),
            _unused(Notice("Every row weighs the same"), column, request),
        ],
        column=column.name,
    )


def split(column: Facts, request: Request, scored: bool) -> Question:
    values = design.held_out(column)
    replies = [
        Reply.named(value, where=(*request.where, f"{column.name}={value}")) for value in values
    ]
    message = Notice(
        "“{column}” splits the rows into {parts}, and a model flatters itself on the rows that it "
        "was trained on. Choose with --where '{column}={first}', or pool them with --unused for "
        "it, or --only-named."
    )
    if scored and len(values) > 1 and not (request.choose_on or request.judged_elsewhere):
        judged, choosing, *rest = values
        changes = {
            "choose_on": f"{column.name}={choosing}",
            "where": (*request.where, *(f"{column.name}!={value}" for value in rest)),
        }
        parts = {"choosing": choosing, "judged": judged}
        words = Notice("“{judged}”, with the threshold chosen on “{choosing}”", parts)
        replies.append(Reply(words, changes))
        message = Notice(
            "“{column}” splits the rows into {parts}, and a model flatters itself on the rows that "
            "it was trained on. Judge one part with --where '{column}={first}'; choose the "
            "threshold on one and judge the others with --choose-on '{column}={second}'; or pool "
            "them with --unused for it, or --only-named."
        )
    return Question(
        message.template,
        Notice("“{column}” splits the rows. Which are to be judged?", {"column": column.name}),
        [*replies, _unused(Notice("All the rows together"), column, request)],
        column=column.name,
        parts=listed(values),
        first=values[0],
        second=values[:2][-1],
    )


def models(column: Facts, request: Request) -> Question:
    return Question(
        "Does “{column}” name each row's model ({models})? If so, compare them with --models, or "
        "choose one with --where. If not, give --unused for it, or --only-named.",
        Notice("Does “{column}” name each row's model?", {"column": column.name}),
        [
            Reply(Notice("Compare the models"), {"models": column.name}),
            _unused(Notice("All the rows together"), column, request),
        ],
        column=column.name,
        models=listed(sorted(column.values)),
    )
