"""What each column is for, from the request, the columns' names and their values."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from metricsgui.io.tables.opening.table import OpenTable
from metricsgui.io.tables.request import Request
from metricsgui.io.tables.roles.roles import Roles
from metricsgui.io.tables.spelling import cells, labels, vocabulary
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice
from metricsgui.model.evidence.dataset import Progress
from metricsgui.model.scenario import MAX_TESTS
from metricsgui.text.lists import listed

_AFFIX = "|".join(
    sorted(vocabulary.SCORE | vocabulary.PREDICTED | {"y", "class", "clase"}, key=len, reverse=True)
)
_BEFORE = re.compile(rf"^[\W_]*(({_AFFIX})([\W_]|(?=\d)))+[_ (]*", re.IGNORECASE)
_AFTER = re.compile(rf"[\W_]+({_AFFIX})$|\)$", re.IGNORECASE)


def column_named(table: OpenTable, name: str) -> int:
    index = labels.find(name, table.names)
    if index is None:  # numpy writes the header as a comment
        index = labels.find(f"# {name}", table.names)
    if index is None:
        raise InputError(
            "There is no column “{column}”. The columns are {columns}.",
            column=name,
            columns=listed(table.names, 30),
        )
    return index


def likely_count(table: OpenTable, roles: Roles) -> int | None:
    """An unused column of whole numbers, in a table that looks grouped: no row recurs."""
    if roles.count is not None or roles.truth is None or len(roles.used) < 2:
        return None

    def distinct(columns: Sequence[int]) -> bool:
        return len({tuple(row[c] for c in columns) for row in table.sample}) == len(table.sample)

    if not distinct(roles.used[: MAX_TESTS + 2]):
        return None
    unused = sorted(set(range(1, len(table.names))) - set(roles.used), reverse=True)
    whole = [c for c in unused if "".join(table.columns[c]).isdecimal()]
    named = [c for c in whole if _may_count(table.names[c])]
    # Scores that all differ say nothing: those of single cases do too.
    grouped = not distinct(roles.scores) if roles.scores else table.complete
    return next(iter(named or (whole if grouped else [])), None)


def _may_count(name: str) -> bool:
    return vocabulary.phrase_of(name) in vocabulary.MAYBE_COUNT


def class_columns(names: Sequence[str], classes: Sequence[str]) -> dict[int, int]:
    """For each class with a column such as `cat`, `prob_cat` or `p(cat)`, that name's index."""
    exact = {name: index for index, name in enumerate(classes)}
    loose = {labels.loose(name): index for index, name in enumerate(classes)}
    found: dict[int, int] = {}
    for column, name in enumerate(names):
        stems = name, name.partition("_")[2] * bool(_BEFORE.match(name)), _stem(name)
        matches = [exact.get(stem) for stem in stems] + [loose.get(labels.loose(s)) for s in stems]
        match = next((index for index in matches if index is not None), None)
        if match is not None:
            found.setdefault(match, column)
    sides = labels.polarity(classes)
    if sides and len(found) < len(classes) == len(set(sides.values())):  # p0 and p1, for yes/no
        keys = [labels.loose(_stem(name)) for name in names]
        for pair in sorted(vocabulary.PAIRS):
            if set(pair) <= set(keys):
                return {exact[name]: keys.index(pair[not side]) for name, side in sides.items()}
    return found


def _stem(name: str) -> str:
    return _AFTER.sub("", _BEFORE.sub("", name))


class Proposal:
    """The likeliest roles. With a `doubt`, they are only a start for the user to correct."""

    def __init__(self, table: OpenTable, request: Request, progress: Progress) -> None:
        self._table, self._progress = table, progress
        self.doubt: InputError | None = None
        case = request.on if request.models else None
        truth, count, weight, models, case_id = (
            None if name is None else column_named(table, name)
            for name in (request.truth, request.count, request.weight, request.models, case)
        )
        scores = tuple(column_named(table, name) for name in request.scores)
        predicted = tuple(column_named(table, name) for name in request.predicted)
        given = Roles(truth, scores, predicted, count, weight, models, case_id)
        self._free = [c for c, values in enumerate(table.columns) if values and c not in given.used]
        self._free = [c for c in self._free if not self._is_identifier(c)]
        self._words = {c: set(vocabulary.words_in(table.header[c])) for c in self._free}

        if count is None:
            count = self._take(self._counts()[:1])
        if truth is None:
            truth = self._truth()
        if truth is not None and not predicted and not scores:
            calls, scores = self._predictions(truth)
            predicted = () if calls is None else (calls,)
        self.roles = Roles(truth, scores, predicted, count, weight, models, case_id)
        self.inferred = self.roles != given
        unused = likely_count(table, self.roles)
        if unused is not None:
            note = Notice(
                "Each row is one case here. If “{column}” counts cases, choose it as the count.",
                {"column": table.names[unused]},
            )
            self.roles = replace(self.roles, notes=(note,))
        if self.inferred and unused is not None and _may_count(table.names[unused]):
            self.doubt = self.doubt or InputError(
                "Does “{column}” count cases? If so, name it with --count. If not, name the "
                "other columns with --truth, and --score or --predicted.",
                column=table.names[unused],
            )

    def _take(self, columns: list[int]) -> int | None:
        if columns:
            self._free.remove(columns[0])
        return columns[0] if columns else None

    def _is_identifier(self, column: int) -> bool:
        name, values = self._table.header[column], self._table.columns[column]
        words = set(vocabulary.words_in(name))
        if words & (vocabulary.TRUTH | vocabulary.WEAK_TRUTH | vocabulary.PREDICTED):
            return False
        if words & vocabulary.IDENTIFIER and not words & vocabulary.SCORE:
            return True
        if column:
            return False
        runs = ([str(first + i) for i in range(len(values))] for first in (0, 1))
        return (not name and any(self._table.header)) or (len(values) > 2 and values in runs)

    def _is_numeric(self, column: int) -> bool:
        values = self._table.columns[column]
        return 3 * sum(map(cells.is_number, values)) >= 2 * len(values)

    def _has_fractions(self, column: int) -> bool:
        values = self._table.columns[column]
        return self._is_numeric(column) and any(map(cells.is_fraction, values))

    def _labels(self, column: int) -> set[str]:
        return {labels.loose(text) for text in set(self._table.columns[column])}

    def _with_words(self, words: frozenset[str], among: list[int]) -> list[int]:
        return [column for column in among if self._words[column] & words]

    def _counts(self) -> list[int]:
        names = {c: vocabulary.phrase_of(self._table.header[c]) for c in self._free}
        return [c for c in self._free if names[c] in vocabulary.COUNT and self._is_numeric(c)]

    def _truth(self) -> int | None:
        answers = self._with_words(vocabulary.PREDICTED | vocabulary.SCORE, self._free)
        others = [c for c in self._free if c not in answers and not self._has_fractions(c)]
        pairs = [c for c in others if labels.polarity(set(self._table.columns[c]))]
        repeated = [
            c for c in others if len(self._labels(c)) <= max(2, len(self._table.columns[c]) / 2)
        ]
        # "Test" names the truth in `y_test`, and the prediction anywhere else.
        tests = self._with_words(vocabulary.WEAK_PREDICTED, others)
        named = self._with_words(vocabulary.TRUTH, others)
        named = named or self._with_words(vocabulary.WEAK_TRUTH, others)
        unnamed = [c for c in repeated if c not in tests] or repeated
        found = named or sorted(unnamed, key=lambda c: (c not in pairs, len(self._labels(c))))
        if len(found) != 1:
            self.doubt = InputError(
                "Which column holds the truth? Name it with --truth. The columns are {columns}.",
                columns=listed(self._table.names, 30),
            )
        return self._take(found)

    def _own_columns(self, truth: int, numeric: list[int]) -> list[int]:
        """Those that are named after a class."""
        table = self._table

        def matched(written: Iterable[str]) -> list[int]:
            tidy = set(map(cells.tidy, written))
            classes = sorted({labels.plain(text) for text in tidy - labels.missing_among(tidy)})
            by_class = class_columns([table.header[c] for c in numeric], classes)
            return [numeric[index] for index in sorted(by_class.values())]

        first = {row[truth] for row in table.sample}
        own = matched(first)
        # A column may belong to a class that the first rows lack: a rare one, or a sorted file's.
        strays = len(numeric) > max(1, len(own))
        if not table.complete and strays and (own or len(first) < 2):
            with suppress(InputError):  # it recurs when the rows are read, if this is the truth
                table.check_size(2, self._progress)
                return matched(table.all_spellings(truth, self._progress))
        return own

    def _predictions(self, truth: int) -> tuple[int | None, tuple[int, ...]]:
        numeric = [c for c in self._free if self._is_numeric(c)]
        fractional = [c for c in numeric if self._has_fractions(c)]
        own = self._own_columns(truth, numeric)

        alike = [c for c in self._free if c not in fractional and self._shares_labels(c, truth)]
        alike = [c for c in alike if c not in own and not self._words[c] & vocabulary.SCORE]
        calls = self._with_words(vocabulary.PREDICTED, alike)
        calls = calls or self._with_words(vocabulary.WEAK_PREDICTED, alike)
        named = self._with_words(vocabulary.SCORE, numeric)
        named = named or self._with_words(vocabulary.PREDICTED, fractional)

        # In a file sorted by class, perhaps only the predictions show that there are many.
        many = len(own) > 2 or any(len(self._labels(c)) > 2 for c in (truth, *calls))
        if many and (len(own) > 1 or calls or alike):
            found = calls or (alike if len(own) < 2 else [])
            self._doubt_unless(len(found) <= 1)
            # A class with no cases may have a column too.
            family = [c for c in fractional if _BEFORE.match(self._table.header[c])]
            scores = sorted({*own, *family}) if len(own) > 1 else []
            return self._take(found), tuple(scores)
        if calls and len(self._labels(calls[0])) == 2:
            named = [c for c in named if not self._is_confidence(c)]
        if scores := sorted({*named, *(c for c in own if c in fractional)}):
            if len(scores) > MAX_TESTS:
                self.doubt = self.doubt or InputError(
                    "Up to {most} scores can be compared. Choose among {columns} with --score.",
                    most=MAX_TESTS,
                    columns=listed([self._table.names[c] for c in scores], 30),
                )
            return None, tuple(scores[:MAX_TESTS])
        rest = [c for c in numeric if c not in alike]
        if calls or (alike and not rest):
            self._doubt_unless(len(calls or alike) == 1)
            return self._take(calls or alike), ()
        self._doubt_unless(len(rest) == 1 and not alike)
        shares = [c for c in fractional if all(v[0] == "0" for v in self._table.columns[c][:20])]
        return None, tuple((shares or fractional or rest)[:1])

    def _is_confidence(self, column: int) -> bool:
        """Never under a half: it is the probability of the answer given, not of one class."""
        return all(re.match(r"0?[.,][5-9]|1([.,]0*)?$", v) for v in self._table.columns[column])

    def _shares_labels(self, column: int, truth: int) -> bool:
        own, true = self._labels(column), self._labels(truth)
        if len(true) <= 2 and labels.polarity(own):
            return True
        values = self._table.columns[column]
        shared = sum(labels.loose(text) in true for text in values)
        return 2 * shared > len(values) or (shared > 0 and not self._is_numeric(column))

    def _doubt_unless(self, plain: bool) -> None:
        if not plain and self.doubt is None:
            self.doubt = InputError(
                "Which column holds the predictions? Name it with --score or --predicted. The "
                "columns are {columns}.",
                columns=listed(self._table.names, 30),
            )
