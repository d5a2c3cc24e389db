"""Which column holds the truth."""

from collections.abc import Sequence

from metricsgui.io.tables.roles import agreement
from metricsgui.io.tables.roles.facts import Facts
from metricsgui.io.tables.spelling import class_names, vocabulary

_PLAIN = vocabulary.TRUTH | vocabulary.WEAK_TRUTH | vocabulary.FILLER
_OF_A_TEST_SET = frozenset({"y", "label", "labels", "target"})
_SURE, _LIKELY, _HINTED, _UNNAMED = 3, 2, 1, 0


def _naming(column: Facts) -> int:
    """A word counts fully only if the rest of the name is about nothing else."""
    rest = column.words - _PLAIN
    if column.says(vocabulary.TRUTH):
        return _SURE if rest <= vocabulary.WEAK_PREDICTED else _HINTED
    if column.says(_OF_A_TEST_SET) and rest == {"test"}:
        return _SURE
    if column.says(vocabulary.WEAK_TRUTH):
        return _HINTED if rest else _LIKELY
    return _UNNAMED


def names_the_truth(column: Facts) -> bool:
    return _naming(column) >= _LIKELY


def is_answer(column: Facts) -> bool:
    """By its name. A true `risk` is a class, though."""
    if column.says(vocabulary.PREDICTED):
        return True
    return column.says(vocabulary.ANY_SCORE) and not column.says(_PLAIN - vocabulary.FILLER - {"y"})


def pycaret_calls(columns: Sequence[Facts]) -> Facts | None:
    """It adds `Label`, which is no truth, and `Score` after the columns that it was given."""
    if [column.header for column in columns[-2:]] != ["Label", "Score"]:
        return None
    *others, label, score = columns
    decided = agreement.gives(score, label) or agreement.may_be_confidence(score)
    has_truth = any(agreement.could_call(label, c) and c.repeats for c in others)
    return label if has_truth and (decided or len(label.labels) > 2) else None


def likeliest(free: Sequence[Facts], given: Sequence[Facts]) -> tuple[list[Facts], bool]:
    """The columns that could be the truth, the best first, and whether that one is certain.

    `given` are the predictions, where they are known.
    """
    answers = list(given) or [c for c in free if is_answer(c) and not c.is_constant]
    calls = [c for c in answers if _holds_calls(c) and not c.says(vocabulary.RIGHT_OR_WRONG)]
    subjects = {agreement.subject(c) for c in answers}
    shares = [c.name for c in (*free, *given) if c.is_share]
    paired = [c for c in free if _is_named_by(c, subjects) or _has_class_scores(c, shares)]
    found = [c for c in free if _holds_classes(c, c in paired) and c not in answers]
    found = [c for c in found if c in paired or not is_answer(c)]
    found = [c for c in found if not c.is_constant or _may_lack_a_class(c)] or found
    found = [c for c in found if any(agreement.could_call(a, c) for a in calls)] or found
    found = [c for c in found if not _marks_mistakes(c, found, calls)] or found
    paired = [c for c in paired if c in found]

    def merit(column: Facts) -> tuple[int, bool, bool, bool]:
        naming = max(_naming(column), _LIKELY if column in paired else _UNNAMED)
        return (
            naming,
            column in paired,
            not column.is_constant,
            not column.says(vocabulary.VAGUE_TRUTH),
        )

    def is_predicted(column: Facts) -> bool:
        return any(agreement.goes_with(answer, column) for answer in answers[:12])

    found.sort(key=lambda c: (merit(c), not c.says(vocabulary.WEAK_PREDICTED)), reverse=True)
    found = _without_recodings(found, calls)
    if len(found) <= 1:
        return found, bool(found)
    best, *rivals = found
    if not answers and (standard := _standard_beside_its_test(found)):
        return standard, True
    if merit(best)[0] < _LIKELY:
        pair, other = sorted((best, rivals[0]), key=lambda column: len(column.labels))
        if len(free) == 2 and not answers and _is_rating_of(other, pair):
            return [pair, other], True
        return _by_values(found, calls, [c for c in found[:30] if is_predicted(c)])
    if merit(best) == merit(rivals[0]) or any(c in paired for c in rivals if best not in paired):
        return found, False
    if _naming(best) == _SURE or (best in paired and not _naming(best)):
        return found, True
    alike = [c for c in rivals if agreement.are_alike(c, best)]
    # A column that the scores decide is their calls, whatever it is called.
    scores = [c for c in answers if c not in calls]
    if alike and any(_decides(score, best, calls) for score in scores):
        return found, False
    if calls and not calls[0].labels <= best.labels and not agreement.are_alike(calls[0], best):
        return found, not any(agreement.are_alike(calls[0], c) for c in rivals)
    if best not in paired and any(_naming(c) == _LIKELY and is_predicted(c) for c in alike):
        return found, False
    # A passenger's `class` is as likely a feature, beside a yes or no that a lone score may be for.
    pairs = [c for c in rivals[:30] if c.is_usual_pair and (is_predicted(c) or not answers)]
    if (
        pairs
        and not (calls or best in paired or best.is_usual_pair)
        and (len(best.labels) > 2 or best.phrase in ("class", "clase"))
    ):
        return found, False
    if best.says(vocabulary.VAGUE_TRUTH) and best not in paired:
        if not answers:
            return found, all(c.phrase in ("test", "prueba") for c in alike)
        return found, is_predicted(best) and not any(map(is_predicted, alike))
    return found, is_predicted(best) or not any(map(is_predicted, rivals[:30]))


def _standard_beside_its_test(found: list[Facts]) -> list[Facts]:
    """Such as `Culture` and `Rapid test`, where nothing else could be the truth."""
    standard, test, *others = sorted(found, key=lambda c: not c.says(vocabulary.STANDARD))
    named = standard.says(vocabulary.STANDARD) and not test.says(vocabulary.STANDARD)
    tested = test.says(vocabulary.WEAK_PREDICTED) and not _naming(test)
    fits = named and tested and not others and agreement.are_alike(standard, test)
    return [standard, test] if fits else []


def _without_recodings(found: list[Facts], calls: list[Facts]) -> list[Facts]:
    """Two codings of the best are one reading. That with the calls' labels stands for both."""
    same = [c for c in found if c is found[0] or agreement.is_recoding(c, found[0])]
    if len(same) < 2:
        return found
    kept = max(same, key=lambda c: any(each.labels <= c.labels for each in calls))
    return [kept, *(c for c in found if c not in same)]


def _by_values(
    found: list[Facts], calls: list[Facts], predicted: list[Facts]
) -> tuple[list[Facts], bool]:
    """Where no name settles it, only one column may fit."""
    found = sorted(found, key=lambda c: (c not in predicted, -_naming(c), len(c.labels)))
    if calls:
        fitting = [c for c in found if agreement.are_alike(c, calls[0])]
        wider = [c for c in predicted if calls[0].labels < c.labels]
        sure = len(fitting) == 1 and (fitting[0] in predicted or not wider)
    else:
        tests = [c for c in found if c.phrase in ("test", "prueba")]
        fitting = [c for c in found if len(c.labels) == 2 and c not in tests]
        alone = len(found) - len(tests) == 1
        sure = len(fitting) == 1 and (alone or predicted == fitting)
    return [*fitting, *(c for c in found if c not in fitting)], sure


def _is_named_by(column: Facts, subjects: set[frozenset[str]]) -> bool:
    """As `spam` is by `predicted_spam`, and by `P(spam=yes)`."""
    own = agreement.subject(column)
    return bool(own) and any(own <= each <= own | column.labels | {"0", "1"} for each in subjects)


def _has_class_scores(column: Facts, shares: list[str]) -> bool:
    """Its labels name columns. Those of a usual pair would fit any yes/no column."""
    if len(shares) < 2 or column.is_numeric or column.is_usual_pair or not column.repeats:
        return False
    families = class_names.families(shares, sorted(column.labels)).values()
    return any(len(family) >= max(2, len(column.labels) / 2) for family in families)


def _marks_mistakes(column: Facts, others: list[Facts], calls: list[Facts]) -> bool:
    """It only says whether the calls equal another column."""
    if not (calls and column.says(vocabulary.RIGHT_OR_WRONG)):
        return False
    for other in others:
        rows = zip(column.keys, other.keys, calls[0].keys, strict=True)
        marks = {(mark, true == call) for mark, true, call in rows}
        if other is not column and len(marks) == len({right for _, right in marks}) == 2:
            return True
    return False


def _is_rating_of(column: Facts, pair: Facts) -> bool:
    """Grades, which cannot be the classes that the pair predicts."""
    graded = len(column.labels) > 2 and bool(column.is_numeric or column.ranks)
    return graded and pair.is_usual_pair and not pair.labels <= column.labels


def _decides(score: Facts, column: Facts, calls: list[Facts]) -> bool:
    return agreement.gives(score, column) or (not calls and agreement.may_be_confidence(score))


def _holds_calls(column: Facts) -> bool:
    return not (column.has_fractions or column.is_vector or column.says(vocabulary.ANY_SCORE))


def _holds_classes(column: Facts, paired: bool) -> bool:
    if column.has_fractions or not column.labels:
        return False
    return column.repeats or paired or names_the_truth(column)


def _may_lack_a_class(column: Facts) -> bool:
    return names_the_truth(column) and not column.says(vocabulary.VAGUE_TRUTH)
