"""Columns that change what a row means: counts, weights, splits, folds and models' names."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from metricsgui.io.tables.roles.facts import Facts
from metricsgui.io.tables.spelling import labels, vocabulary

_PARTS = vocabulary.TRAINING | vocabulary.HELD_OUT
_AROUND_A_PART = {"set", "data", "cohort", "conjunto", "cohorte", "de", "external", "internal"}
_COUNTING = vocabulary.COUNT | vocabulary.LIKELY_COUNT
_EVERYDAY = {"old", "new", "nuevo", "viejo", "antiguo", "base", "baseline", "tree", "arbol"}
_MODELS = (vocabulary.MODEL_NAMES | vocabulary.MODEL) - _EVERYDAY
_TOO_FEW_CASES = 6  # rows: nobody measures a test on fewer


def _has_words(column: Facts, words: frozenset[str]) -> bool:
    """Each of its few values has one of them."""
    few = 2 <= len(column.labels) <= 12 and not column.is_numeric
    return few and all(vocabulary.says(v, words) for v in column.values)


def held_out(column: Facts) -> list[str]:
    """Its values, with the test rows' first."""

    def place(value: str) -> tuple[bool, bool, str]:
        words = vocabulary.words_in(value)
        trains = not vocabulary.TRAINING.isdisjoint(words)
        if sides := labels.polarity([value]):  # of `is_train` or `is_test`
            trains = sides[value] != column.says(vocabulary.HELD_OUT)
        return trains, not {"test", "testing", "prueba"} & set(words), value

    return sorted(column.values, key=place)


def is_split(column: Facts) -> bool:
    if column.phrase in vocabulary.SPLIT and 2 <= len(column.labels) <= 4:
        return not (column.is_numeric and len(column.labels) > 2)
    if len(column.values) > 6 or column.is_constant or column.is_numeric:
        return False
    parts = [set(vocabulary.words_in(value)) - _AROUND_A_PART for value in column.values]
    named = {word for words in parts if words <= _PARTS for word in words}
    return len(named) > 1 or (_has_words(column, _PARTS) and not is_fold(column))


def is_fold(column: Facts) -> bool:
    if column.is_constant or column.has_fractions or not column.repeats:
        return False
    named = column.says(vocabulary.FOLD) or column.phrase in vocabulary.SPLIT
    return named or _has_words(column, vocabulary.FOLD)


def names_models(column: Facts) -> bool:
    if column.is_constant or column.has_fractions or not column.repeats or column.is_usual_pair:
        return False
    rest = column.words - vocabulary.FILLER - {"id", "type", "version", "nombre"}
    if rest and rest <= vocabulary.MODEL | vocabulary.METHOD:
        return True
    return _has_words(column, _MODELS | _EVERYDAY) and any(
        vocabulary.says(label, _MODELS) for label in column.values
    )


def is_stacked(models: Facts, truth: Facts) -> bool:
    """Every model has as many cases of each class."""
    tallies: dict[str, Counter[str]] = {}
    for model, label in zip(models.texts, truth.keys, strict=True):
        tallies.setdefault(model, Counter())[label] += 1
    first, *others = tallies.values()
    return bool(others) and all(tally == first for tally in others)


def case_column(models: Facts, others: Sequence[Facts], whole: bool) -> Facts | None:
    """In a long table, the column that has each of its values once for each model."""

    def identifies(column: Facts) -> bool:
        pairs = set(zip(models.texts, column.texts, strict=True))
        once = len(pairs) == column.filled and not column.has_fractions
        return once and (len(column.values) < column.filled or not whole)

    named = [c for c in others if c.says(vocabulary.NAMES_A_CASE) or not c.header]
    worded = [c for c in others if whole and not c.is_numeric]
    return next(filter(identifies, [*named, *worded]), None)


def repeats_cases(column: Facts, truth: Facts, others: Sequence[Facts]) -> bool:
    """Whatever it is called, each of its values lists the same identifiers, or the same truths."""
    if not (2 <= len(column.labels) <= 12 and column.repeats and is_stacked(column, truth)):
        return False
    if _repeats_truths(column, truth):
        return True
    case = case_column(column, [c for c in others if c.is_identifier], whole=True)
    return case is not None and len(case.values) * len(column.labels) == case.filled > 8


def _repeats_truths(column: Facts, truth: Facts) -> bool:
    """In one order, which is too irregular to come from sorting or from taking turns."""
    orders: dict[str, list[str]] = {}
    for value, label in zip(column.texts, truth.keys, strict=True):
        orders.setdefault(value, []).append(label)
    first, *others = orders.values()
    runs = [len(list(run)) for _, run in groupby(first)]
    irregular = len(first) >= 10 and len(runs) > len(truth.labels) and len(set(runs)) > 2
    return irregular and all(order == first for order in others)


def is_weight(column: Facts, others: Sequence[Facts]) -> bool:
    if not column.is_numeric or column.is_constant or column.span[0] < 0:
        return False
    if column.says(vocabulary.SAMPLING_WEIGHT):
        return True
    rest = column.words - vocabulary.WEIGHT
    if not column.says(vocabulary.WEIGHT) or not rest <= vocabulary.SAMPLING | vocabulary.FILLER:
        return False
    return bool(rest) or not any(other.says(vocabulary.BODY) for other in others)


def has_count_name(column: Facts) -> bool:
    return column.is_numeric and _says_how_many(column) and not column.is_identifier


def _says_how_many(column: Facts) -> bool:
    rest = column.words - vocabulary.HOW_MANY - vocabulary.FILLER
    of_cases = column.says(vocabulary.HOW_MANY) and len(rest) == 1 and rest <= vocabulary.COUNTED
    return of_cases or column.phrase in _COUNTING


def is_count(column: Facts, used: Sequence[Facts], others: Sequence[Facts]) -> bool | None:
    """None if the values leave it open. `used` are the truth and the predictions."""
    if not (
        has_count_name(column) or (_is_whole(column) and column.phrase in vocabulary.MAYBE_COUNT)
    ):
        return False
    rows = len(column.texts)
    groups = [c for c in others if c.repeats and not c.has_fractions]
    bare, named = not others, _says_how_many(column)
    if looks_grouped(used) and (bare or _is_whole(column)):
        return True if named and not column.is_running else None
    if bare and named and rows < _TOO_FEW_CASES and _distinct(used) == rows:
        return None if column.is_running else True
    if not _is_whole(column) or set(column.numbers) == {1}:
        return False
    # Grouped by something more, such as the centre? Beside fine scores, no row recurs anyway.
    by_more = len(groups) == len(others) and _distinct([*used, *groups]) == rows
    fine = any(c.has_fractions for c in used)
    if column.phrase in vocabulary.COUNT:
        return True if by_more and (bare or not fine or 2 * _distinct(used[1:]) <= rows) else None
    if bare:
        return None if 2 * _distinct(used) > rows else False
    if not (named and by_more) or fine:
        return False
    # Cases would not fill nearly every combination without repeating one.
    combinations = math.prod(len(c.values) for c in (*used, *groups))
    telling = rows >= 8 or column.span[1] > rows
    return True if telling and rows >= 0.75 * combinations else None


def _is_whole(column: Facts) -> bool:
    thousands = all(len(v.replace(",", ".").partition(".")[2]) in (0, 3) for v in column.values)
    whole = not column.has_fractions or (thousands and not column.span[0] < 1)
    return column.is_numeric and whole and column.span[0] >= 0


def _distinct(columns: Sequence[Facts]) -> int:
    """A blank under merged cells stands for the class above, so it repeats nothing."""
    first = [text or str(row) for row, text in enumerate(columns[0].texts)]
    return len(set(zip(first, *(column.texts for column in columns[1:]), strict=True)))


def looks_grouped(used: Sequence[Facts]) -> bool:
    """No row recurs, where in a list of cases some would."""
    rows = len(used[0].texts)
    if _distinct(used[:8]) < rows:
        return False
    scores = [column for column in used if column.has_fractions or not column.repeats]
    if not any(column.has_fractions for column in scores):
        return not scores or _distinct(scores) < rows or rows < _TOO_FEW_CASES
    digits = max(len(v.replace(",", ".").partition(".")[2]) for v in scores[0].values)
    crowded = len(scores) == 1 and scores[0].is_share and rows**2 > 40 * 10**digits
    return crowded or _distinct(scores) <= 0.8 * rows


def unknown_count(used: Sequence[Facts], others: Sequence[Facts]) -> Facts | None:
    """Whole numbers under a name that says nothing, in a table that looks grouped."""
    whole = [column for column in others if column.index and _is_whole(column)]
    return whole[-1] if whole and looks_grouped(used) else None
