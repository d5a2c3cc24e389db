"""What programs print for people to read, rewritten with a tab between cells."""

import re
from itertools import takewhile
from typing import TypeVar

from metricsgui.io.encoding import decoded
from metricsgui.io.tables.opening.content import HEAD, Content
from metricsgui.model import InputError

_ARRAY = re.compile(r"\s*([\w .]{0,40}[:=]\s*)?([\w.]+\(\s*)?\[\s*\[")
_WEKA_HEADER = re.compile(r"<-- *classified as")
_WEKA_ROW = re.compile(r"\s*([\d.\s]+)\|\s*[a-z]+ = (.*)")
_WEKA_CASES = re.compile(r"^ *inst# +actual +predicted +error +prediction *\r?$", re.MULTILINE)
_RULE = re.compile(r"[\s|+:]*([-=]{2,}(?![-=])[\s|+:]*)+")  # a run is never cut in two
_COUNT = re.compile(r"\d[\d,]*(\.0*)?")
_MARGINS = {"error", "rate", "class.error", "total", "totals", "sum", "all"}
_Found = TypeVar("_Found")
_LARGEST = 50 * 10**6  # bytes


def as_delimited(content: Content, top: str) -> str | None:
    """None for any other text. `top` is the text of its head."""
    if _ARRAY.match(top) and content.size < _LARGEST:
        return _array(decoded(content.read()))
    if _WEKA_CASES.search(top) and content.size < _LARGEST:
        return _weka_cases(decoded(content.read()))
    if len(content.head) == HEAD:
        return None
    lines = top.splitlines()
    return _weka(lines) or _ruled(lines) or _aligned(lines)


def _tabbed(rows: list[list[str]]) -> str:
    return "".join("\t".join(row) + "\n" for row in rows)


def _array(text: str) -> str:
    """As numpy, PyTorch or a list prints itself, over as many lines as it likes."""
    inside = text.partition("[")[2].rpartition("]")[0]
    if "..." in inside:
        raise InputError("The array was printed with “...” in place of some numbers. Print all.")
    rows = [re.findall(r"[^\s,\[]+", row) for row in inside.split("]")]
    return _tabbed([row for row in rows if row])


def _only(matrices: list[_Found]) -> _Found | None:
    if len(matrices) > 1:
        raise InputError("The text has several confusion matrices. Keep only one.")
    return matrices[0] if matrices else None


def _weka(lines: list[str]) -> str | None:
    """Its output may start with the errors on the training data, which are not the result."""
    starts = [index for index, line in enumerate(lines) if _WEKA_HEADER.search(line)]
    if len(starts) > 1 and any("Error on training data" in line for line in lines[: starts[0]]):
        del starts[0]
    start = _only(starts)
    below = filter(str.strip, [] if start is None else lines[start + 1 :])
    found = [match for match in takewhile(bool, map(_WEKA_ROW.match, below)) if match]
    if not found:
        return None
    names = [match[2].strip() for match in found]
    rows = [[name, *match[1].split()] for name, match in zip(names, found, strict=True)]
    return _tabbed([["actual", *names], *rows])


def _weka_cases(text: str) -> str:
    """Its last list of predictions, the test's. A right one leaves a gap where the + would be."""
    lines = _WEKA_CASES.split(text)[-1].strip().splitlines()
    rows = [line.split() for line in takewhile(str.strip, lines)]
    cases = [[cell for cell in row[1:] if cell != "+"] for row in rows]
    return _tabbed([["actual", "predicted", "prediction"], *cases])


def _ruled(lines: list[str]) -> str | None:
    """Markdown's tables, and those that a database's console prints."""
    kept = [line.strip() for line in lines if line.strip() and not _RULE.fullmatch(line)]
    ruled = any(map(_RULE.fullmatch, lines))
    if not (ruled and kept and all(line[0] == line[-1] == "|" for line in kept)):
        return None
    return _tabbed([[cell.strip() for cell in line[1:-1].split("|")] for line in kept])


def _aligned(lines: list[str]) -> str | None:
    """A line of classes over a line of counts for each, among other output, as in H2O and R."""
    kept = [line for line in lines if line.strip() and not _RULE.fullmatch(line)]
    if any("\t" in line for line in kept):
        return None
    rows = [line.split() for line in kept]
    found = _only([block for index in range(len(rows)) if (block := _block_at(rows, index))])
    return _tabbed(found) if found else None


def _block_at(rows: list[list[str]], index: int) -> list[list[str]] | None:
    """None unless every class is on both sides, so that no count is left behind."""
    names, below = rows[index], rows[index + 1 : index + 2 + len(rows[index])]
    block = list(takewhile(lambda row: len(row) > 2 and row[0] in names, below))
    classes, size = [row[0] for row in block], len(block)
    start = names.index(classes[0]) if classes else 0
    if size < 2 or names[start : start + size] != classes:
        return None
    corner, margins = names[:start], [name.lower() for name in names[start + size :]]
    if any(map(_COUNT.fullmatch, corner)) or not _MARGINS.issuperset(margins):
        return None
    for row in block:
        fits = len(row) == 1 + size + len(margins) or "rate" in margins[1:]  # such as 5 / 45
        if not (fits and all(map(_COUNT.fullmatch, row[1 : size + 1]))):
            return None
    after = below[size] if len(below) > size else []
    if after[1:] and _COUNT.fullmatch(after[1]) and after[0].lower() not in _MARGINS:
        return None
    above = [["", " ".join(rows[index - 1])]] if index and len(rows[index - 1]) < 3 else []
    return [*above, [" ".join(corner), *classes], *(row[: size + 1] for row in block)]
