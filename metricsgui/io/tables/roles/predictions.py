"""Which columns hold the predictions of a known truth."""

from collections.abc import Sequence
from typing import NamedTuple

from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles import agreement
from metricsgui.io.tables.roles.facts import Facts
from metricsgui.io.tables.spelling import class_names, labels, vocabulary
from metricsgui.io.tables.spelling.vocabulary import ANSWER

_ABOUT_A_MODEL = ANSWER | vocabulary.WEAK_TRUTH | vocabulary.WEAK_PREDICTED | vocabulary.FILLER
_ABOUT_A_MODEL |= vocabulary.MODEL | vocabulary.MODEL_NAMES | {"positive", "pos", "positivo"}

_AMBIGUOUS = vocabulary.SCORE - vocabulary.LOGIT
_LUCK_IF_NAMED = 0.1  # a fitting name and this much evidence make a score
_FLAG_VALUES, _FLAG_SHARE = 20, 0.75  # at most so many values, and so much of it 0 or 1


class Predictions(NamedTuple):
    scores: list[Facts]
    calls: list[Facts]
    doubtful: list[Facts]  # they could be predictions too, or instead; the likeliest first
    passed_over: Sequence[Facts] = ()  # features, to all appearances, with a score's name


def find(truth: Facts, free: Sequence[Facts], request: Request) -> Predictions:
    free = _about_this_truth(truth, free)
    own = _for_each_class(truth, free)
    coded = [c for c in free if c not in own and agreement.could_call(c, truth)]
    scoring = [c for c in free if c.has_fractions and c.says(ANSWER)]
    coded = [
        c
        for c in coded
        if c.says(vocabulary.PREDICTED)
        or not c.says(ANSWER - vocabulary.WEAK_PREDICTED)
        or any(agreement.gives(scores, c) for scores in scoring)
    ]
    alike = _distinct_calls(coded, truth)
    calls = _named_calls(alike)
    unnamed = [c for c in alike if c not in calls and not c.is_constant]
    unnamed = [c for c in unnamed if not c.is_numeric or agreement.are_alike(c, truth)] or unnamed
    vectors = [c for c in free if c.is_vector and c.says(ANSWER)]
    vectors = [c for c in vectors if c.says(vocabulary.PROBABILITY)] or vectors

    # In a file sorted by class, perhaps only the predictions show that there are many.
    many = any(_has_many(c, request) for c in (truth, *calls))
    if many and (len(own) > 1 or vectors or calls or unnamed):
        scores = own if len(own) > 1 else vectors
        if calls or scores:
            named = [c for c in free if c.has_fractions and c.says(ANSWER) and c not in scores]
            return Predictions(scores, calls, [], named)
        if not any(c.says(ANSWER) for c in free):
            return _only_one(unnamed, [])

    graded = {labels.loose(grade) for grade in request.order}
    ordered = [c for c in free if len(c.labels) > 1 and c.labels <= graded and not many]
    measures = [c for c in free if c.is_numeric or c.ranks or c in ordered]
    measures = [c for c in measures if c not in coded or c in ordered]
    calls = [c for c in calls if c not in ordered]
    measures = [c for c in measures if not c.is_constant or c in own] or [
        c for c in measures if c.says(ANSWER) or not (calls or unnamed)
    ]
    scores = [c for c in measures if c in own or c in ordered or _is_score(c, truth, calls)]
    if len(calls) == 1:
        scores = [c for c in scores if not agreement.marks_mistakes(c, calls[0], truth)]
    if any(c.is_share or c in own for c in scores):  # then a bare "Score" may be a feature
        bare = [c for c in scores if len(c.words) == 1 and c.says(_AMBIGUOUS) and not c.is_share]
        scores = [c for c in scores if c not in bare or any(agreement.gives(c, k) for k in calls)]
    scores = _without_repeats([*scores, *vectors], own, calls)
    others = [c for c in measures if c not in scores and not _is_repeat(c, scores)]
    hinted = [c for c in others if c.says(ANSWER - {"p"})]
    if scores:
        calls = calls or [c for c in unnamed if any(agreement.gives(s, c) for s in scores)]
        hinted = [c for c in hinted if c.is_share or agreement.goes_with(c, truth)]
        settled = calls or own or any(c.says(vocabulary.PROBABILITY) for c in scores)
        doubtful = [] if settled else [c for c in hinted if _is_telling_share(c, truth)]
        if not calls and any(map(agreement.may_be_confidence, scores)):
            # Without the calls that it is the confidence of, it would be misread.
            doubtful += [c for c in unnamed if not agreement.goes_with(scores[0], truth)]
        return Predictions(scores, calls, doubtful, hinted)
    tests = [c for c in unnamed if c.says(vocabulary.WEAK_PREDICTED)]
    calls = calls or (tests if len(unnamed) == 1 else [])
    if calls:
        shares = [c for c in others if c.is_share and (c in hinted or _names_a_model(c))]
        doubtful = [c for c in shares if _may_explain(c, calls[0])]
        return Predictions([], calls, doubtful, [c for c in hinted if c not in doubtful])
    rivals = [c for c in others if c in hinted or c.is_share or _names_a_model(c)]
    if len(hinted) == len(rivals) == 1 and _is_telling_share(hinted[0], truth):
        return Predictions(hinted, [], [])
    plausible = [*(c for c in others if c.is_share), *unnamed]
    if (
        not hinted
        and all(map(_names_a_model, plausible))
        and any(agreement.goes_with(c, truth) for c in plausible)
    ):
        return Predictions([c for c in plausible if c not in unnamed], unnamed, [])
    if any(c.is_numeric and len(c.labels) > len(truth.labels) for c in unnamed):
        return Predictions([], [], [*unnamed, *others])  # grades, or a third kind of call?
    others.sort(key=lambda c: (not c.says(ANSWER), not c.is_share, not c.has_fractions))
    return _only_one(unnamed, others)


def of_any_model(truth: Facts, free: Sequence[Facts], request: Request) -> list[Facts]:
    """Those that would be offered as predictions, less any that may as well be a feature."""
    found = find(truth, [c for c in free if not _is_filled_in_flag(c)], request)
    measures = [c for c in free if c.has_fractions and c.is_numeric]
    return [
        *(c for c in found.scores if c.says(ANSWER) or (c.is_share and c.has_fractions)),
        *(c for c in found.calls if c.says(vocabulary.PREDICTED)),
        *(c for c in measures if c in found.doubtful and _is_telling_share(c, truth)),
        # By the name and the scale alone, since the first rows may hold one class only.
        *(c for c in measures if _names_a_model(c) and (c.is_share or c.span[0] < 0)),
    ]


def _is_filled_in_flag(column: Facts) -> bool:
    """A yes or no whose gaps were given a few means, with nothing of a model in its name."""
    if not column.is_share or column.says(ANSWER) or _names_a_model(column):
        return False
    whole = int(((column.numbers == 0) | (column.numbers == 1)).sum())
    few = len(column.values) <= _FLAG_VALUES
    return few and column.span == (0, 1) and whole >= _FLAG_SHARE * column.filled


def unnamed_calls(
    truth: Facts, scores: Sequence[Facts], free: Sequence[Facts], request: Request
) -> list[Facts]:
    """The calls beside scores that were named alone. They may decode a confidence."""
    if _has_many(truth, request):
        return []
    alike = [c for c in free if agreement.could_call(c, truth)]
    alike = [c for c in alike if c.labels <= truth.labels or agreement.are_alike(c, truth)]
    named = [c for c in alike if c.says(vocabulary.PREDICTED) or c.phrase == "label"]
    named = [c for c in named if not c.says(vocabulary.RIGHT_OR_WRONG)]
    named = [c for c in named if c in _about_this_truth(truth, free)]
    if not named and len(alike) == 1 and agreement.may_be_confidence(scores[0]):
        telling = agreement.goes_with(alike[0], truth)
        named = alike if telling and not agreement.goes_with(scores[0], truth) else []
    # Where there are several models, a score's calls are those with the nearest name.
    nearest = (max(named, key=lambda c: len(c.words & s.words)) for s in scores if named)
    return list(dict.fromkeys(nearest))


def of_the_negative(truth: Facts, scores: Sequence[Facts], request: Request) -> list[Facts]:
    """Lone scores that are the negative class's, by their name and by their values."""
    classes = sorted(truth.labels)
    sides = labels.polarity(classes) or {}
    positive = next((label for label in sides if sides[label]), None)
    if request.positive:
        positive = labels.bare(request.positive)
    if len(classes) != 2 or positive not in classes or len(scores) != 1:
        return []
    negative = 1 - classes.index(positive)
    families = class_names.families([scores[0].name], classes).values()
    named = any(negative in family for family in families)
    return list(scores) if named and agreement.area(scores[0], truth, positive) < 0.5 else []


def _only_one(calls: list[Facts], scores: list[Facts]) -> Predictions:
    if len(calls) + len(scores) == 1:
        return Predictions(scores, calls, [])
    return Predictions(
        [], [], [*scores, *calls] if scores and scores[0].is_share else calls + scores
    )


def _distinct_calls(coded: list[Facts], truth: Facts) -> list[Facts]:
    """Without `prediction_correct`, and without the truth or the calls under other labels."""
    kept = [c for c in coded if not c.says(vocabulary.RIGHT_OR_WRONG)]
    sharing = [c for c in _named_calls(kept) if c.labels & truth.labels]
    kept = [c for c in kept if not any(agreement.is_recoding(c, each) for each in sharing)]
    return [
        c
        for c in kept
        if c.says(ANSWER | vocabulary.WEAK_PREDICTED) or not agreement.is_recoding(c, truth)
    ]


def _named_calls(alike: list[Facts]) -> list[Facts]:
    """A "result" or a "Label" beside the truth is a call only if its name says nothing else."""
    named = [c for c in alike if c.says(vocabulary.PREDICTED)]
    weak = [c for c in alike if c.says(vocabulary.WEAK_PREDICTED) or c.phrase == "label"]
    plain = [c for c in weak if _is_plain(c, frozenset())]
    return named or plain


def _has_many(column: Facts, request: Request) -> bool:
    classes = column.labels - set(map(labels.bare, request.ignore))
    return len(classes) > 2 and not column.is_usual_pair


def _about_this_truth(truth: Facts, free: Sequence[Facts]) -> list[Facts]:
    """Without `predicted_age` beside `age`, nor `insult_prob` if there is a `toxic_prob`."""
    subjects = {agreement.subject(c) for c in free if not c.says(ANSWER)} - {frozenset()}
    answers = {c: agreement.subject(c) for c in free if c.says(ANSWER)}
    has_own = bool(agreement.subject(truth)) and agreement.subject(truth) in answers.values()
    strays = {
        column
        for column, about in answers.items()
        if about in subjects and not about <= _ABOUT_A_MODEL | truth.words
        if has_own or column.says(vocabulary.PREDICTED)
    }
    return [column for column in free if column not in strays]


def _for_each_class(truth: Facts, free: Sequence[Facts]) -> list[Facts]:
    """Those named after a class, with the columns of classes that the first rows lack."""
    numeric = {c.name: c for c in free if c.is_numeric}
    found: list[Facts] = []
    for pattern, family in class_names.families(list(numeric), sorted(truth.labels)).items():
        members = [numeric[name] for name in family.values()]
        kin = [c for name, c in numeric.items() if pattern.label_in(name)]
        if pattern == class_names.BARE:
            kin = [c for c in kin if c.is_share or c in members]
            found += kin if agreement.add_up(kin) else members
        else:
            found += kin if len(members) > 1 or agreement.add_up(kin) else members
    shares = [name for name, c in numeric.items() if c.is_share and c not in found]
    for block in class_names.blocks(shares, sorted(truth.labels)):
        members = [numeric[name] for name in block.values()]
        found += members if agreement.add_up(members) else []
    while run := [numeric.pop(name) for name in class_names.numbered(list(numeric))]:
        if len(run) >= len(truth.labels) and (
            agreement.add_up(run) or all(c.says(ANSWER) for c in run)
        ):
            found += run
        if len(truth.labels) < 3:  # else each run may be another model's
            break
    # Whole numbers are rather a class's dummy or a feature, unless the whole model is so sure.
    whole = not any(c.has_fractions for c in found)
    if whole and not (all(c.says(ANSWER) for c in found) and agreement.add_up(found)):
        return []
    found = [c for c in found if c.is_share or c.says(_ABOUT_A_MODEL) or c.span[1] <= 1] or (
        found if len(found) == len(truth.labels) else []
    )
    return sorted(set(found), key=lambda column: column.index)


def _is_plain(column: Facts, about: frozenset[str]) -> bool:
    """Its name speaks of a model and of that subject, and of nothing else."""
    return all(word.isdecimal() or len(word) == 1 for word in column.words - _ABOUT_A_MODEL - about)


def _names_a_model(column: Facts) -> bool:
    return column.says(vocabulary.MODEL | vocabulary.MODEL_NAMES) and _is_plain(column, frozenset())


def _is_telling_share(column: Facts, truth: Facts) -> bool:
    return column.is_share and agreement.goes_with(column, truth)


def _is_score(column: Facts, truth: Facts, calls: list[Facts]) -> bool:
    """Beside calls, only a name that can mean nothing else does without evidence."""
    sounds = column.says(ANSWER | vocabulary.OUTPUT) or _names_a_model(column)
    luck = _LUCK_IF_NAMED if sounds and column.has_fractions else agreement.LUCK
    if any(agreement.gives(column, each, luck) for each in calls):
        return True
    if not column.says(ANSWER) or column.phrase in ("p value", "p val", "valor p", "p valor"):
        return False
    if column.words & ANSWER == {"p"} and column.filled and not column.is_share:
        return False  # phosphorus, or a pressure
    if column.says(vocabulary.LOGIT):
        return True
    unopposed = not (calls and column.filled) or any(_may_explain(column, c) for c in calls)
    if _is_plain(column, truth.words.union(truth.labels, *(c.words for c in calls))):
        # A bare "Score" may be a review's stars.
        return column.is_share or column.says(vocabulary.PREDICTED) or unopposed
    first = vocabulary.words_in(column.header)[0]
    said = column.says(vocabulary.PROBABILITY - {"p"} | vocabulary.PREDICTED) or first == "score"
    scaled = column.is_share or not column.filled
    return said and scaled and (unopposed or agreement.leans_to(column, truth))


def _may_explain(column: Facts, calls: Facts) -> bool:
    return agreement.may_be_confidence(column) or agreement.leans_to(column, calls)


def _is_repeat(column: Facts, scores: list[Facts]) -> bool:
    return any(agreement.ranks_alike(column, score) for score in scores[:12])


def _without_repeats(scores: list[Facts], own: list[Facts], calls: list[Facts]) -> list[Facts]:
    """A model's logits beside its probabilities are no second model, nor is its confidence."""
    shares = [c for c in scores if c.is_share]
    kept = [c for c in scores if c.is_share or not _is_repeat(c, shares)]
    if len([c for c in own if c.is_share]) > 1:
        kept = [c for c in kept if c.is_share or c not in own]
    if len(calls) <= 1 and not all(map(agreement.may_be_confidence, shares)):
        sure = [c for c in shares if agreement.may_be_confidence(c) and c not in own]
        kept = [c for c in kept if not (c in sure and c.says(vocabulary.CONFIDENCE))]
    return sorted(kept, key=lambda column: (not column.is_share, column.index))
