"""The sums and rates that programs write beside and under a matrix."""

import re
from collections.abc import Sequence
from itertools import pairwise

from metricsgui.io.tables.opening.matrix.headings import BREAK
from metricsgui.io.tables.spelling import cells, labels, vocabulary
from metricsgui.model import InputError
from metricsgui.text.parsing import parse_count

_TOTALS = vocabulary.TOTAL | {"all"}
_RATES = {"rate", "recall", "precision", "class error", "class recall", "class precision"}
_FRACTION = re.compile(r"[%/]|[.,]\d*[1-9]")

Lines = Sequence[Sequence[str]]


def without_margins(
    down: list[str], across: list[str], counts: list[list[str]]
) -> tuple[list[str], list[str], list[list[str]]]:
    lowered = [name.lower() for name in across]
    if ("error", "rate") in pairwise(lowered[2:]):  # H2O's; both may be 0
        across = across[: lowered.index("rate", 3) - 1]
    while _ends_in_rate(across, down, [row[len(across) - 1] for row in counts]):
        across = across[:-1]
    while _ends_in_rate(down, across, counts[len(down) - 1][: len(across)]):
        down = down[:-1]
    counts = [row[: len(across)] for row in counts[: len(down)]]
    total_column = _ends_in_total(across, down, counts)
    if _ends_in_total(down, across, list(zip(*counts, strict=True))):
        down, counts = down[:-1], counts[:-1]
        while len(down) > 2 and vocabulary.phrase_of(down[-1]) in vocabulary.TOTAL:
            down, counts = down[:-1], counts[:-1]
    if total_column:
        across, counts = across[:-1], [row[:-1] for row in counts]
    return down, across, counts


def are_counts(lines: Lines) -> bool:
    try:
        return all(parse_count(text or "0", "") >= 0 for line in lines for text in line)
    except InputError:
        return False


def _ends_in_rate(names: list[str], others: list[str], line: list[str]) -> bool:
    if len(names) < 3 or (names[-1] and _is_among(names[-1], others)):
        return False
    remarks = not any(map(cells.is_number, line))
    no_counts = not are_counts([line]) and (remarks or any(map(_FRACTION.search, line)))
    return no_counts or vocabulary.phrase_of(names[-1]) in _RATES


def _is_among(name: str, others: list[str]) -> bool:
    last, *rest = (labels.loose(re.split(BREAK, each)[-1]) for each in [name, *others])
    return last in rest


def _ends_in_total(names: list[str], others: list[str], lines: Lines) -> bool:
    """By its name, or because it holds the sums and the other axis has no such class."""
    if len(names) < 3:
        return False
    if names[-1] != "ALL" and vocabulary.phrase_of(names[-1]) in _TOTALS:
        return True
    if _is_among(names[-1], others) and not vocabulary.says(names[-1], vocabulary.TOTAL):
        return False
    counts = ([parse_count(text or "0", "") for text in line] for line in lines)
    try:
        return all(sum(line[:-1]) == line[-1] for line in counts)
    except InputError:
        return False
