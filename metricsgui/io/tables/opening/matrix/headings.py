"""What the words around a matrix say: which side has the truth, and what the classes are."""

import re
from itertools import takewhile

from metricsgui.io.tables.spelling import labels, vocabulary

_CALLED = vocabulary.PREDICTED | vocabulary.WEAK_PREDICTED
BREAK = "[ _:.=]"  # between a heading and a class
_NEUTRAL = {"class", "clase", "label", "labels", "etiqueta", "y", "standard"}
_HEADINGS = vocabulary.TRUTH | vocabulary.WEAK_TRUTH | _CALLED | _NEUTRAL
_HEADING = re.compile(rf"(({'|'.join(_HEADINGS)}){BREAK}+)+(?=.)", re.IGNORECASE)
# "Predicted" and "actual" in more languages than columns' names are known in.
_CALLED_ABROAD = re.compile(
    "pr[eé]d[ie]t|prédic|pr[eé]vis|vorhers|vorherges|voorspel|przewid|predyk|tahmin|prediksi|"
    "предск|прогноз|予測|预测|預測|예측|dự đoán",
    re.IGNORECASE,
)
_TRUTH_ABROAD = re.compile(
    "r[eé]el|reale|vrai|verdadeir|wahr|tatsächl|werkelijk|rzeczyw|gerçek|aktual|истин|факт|"
    "реальн|正解|実際|実測|真|实际|實際|실제|정답|thực",
    re.IGNORECASE,
)
_EDGES = " _:.=-()[]"


def title_among(above: list[str]) -> str:
    """The columns' title is short and stands over them, unlike that of the whole table."""
    place, text = next(((i, text) for i, text in enumerate(above) if text.strip()), (0, ""))
    return text if len(text.split()) <= (3 if place else 1) else ""


def names_a_column(name: str) -> bool:
    return vocabulary.says(name, vocabulary.ROLES)


def side(heading: str) -> int:
    """1 if it heads the truth, -1 if the predictions, or 0. In "true/predicted" the first wins."""
    rows, *columns = re.split(r"[\\/]", heading, maxsplit=1)
    if columns:  # KNIME's "Churn \ Prediction (Churn)" has a word only for the columns
        return max(-1, min(1, side(rows) - side(columns[0])))
    words = vocabulary.words_in(heading)
    if words[:2] == ["y", "test"]:
        return 1
    sides = [-1 if w in _CALLED else 1 for w in words if w in _CALLED or w in vocabulary.TRUTH]
    if sides:
        return sides[0]
    if _CALLED_ABROAD.search(heading):
        return -1
    weak = not vocabulary.WEAK_TRUTH.isdisjoint(set(words) - _NEUTRAL)
    return int(weak or bool(_TRUTH_ABROAD.search(heading)))


def without_heading(names: list[str]) -> tuple[int, list[str]]:
    """`Actual cat` and `Predicted cat` are both `cat`. The heading's side comes first."""
    found = [match for match in map(_HEADING.match, names) if match]
    if len(found) < len(names):
        return 0, names
    return side(found[0][0]), [match.string[match.end() :] for match in found]


def without_shared_words(names: list[str]) -> tuple[int, list[str]]:
    """The same for a heading in any language: it is what all the names start or end with."""
    start = _whole_words(_shared_start(names))
    end = _whole_words(_shared_start([name[len(start) :][::-1] for name in names]), True)[::-1]
    rest = [name.removeprefix(start).removesuffix(end).strip(_EDGES) for name in names]
    return side(f"{start} {end}"), rest


def _shared_start(names: list[str]) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in alike)


def _whole_words(shared: str, needs_break: bool = False) -> str:
    """`cat` and `cow` share a letter, and `10` and `11` a digit. Not every script has spaces."""
    last_break = max(map(shared.rfind, _EDGES))
    if last_break >= 0 or (needs_break and shared.isascii()):
        return shared[: last_break + 1]
    return shared.rstrip("0123456789")


def respelt(names: list[str], others: list[str]) -> list[str]:
    """One axis may be in capitals, or a usual pair of its own."""
    sides, other_sides = labels.polarity(names), labels.polarity(others)
    shared = set(names) & set(others)
    if sides and other_sides and not shared:
        by_side = {side: name for name, side in other_sides.items()}
        return [by_side.get(sides[name], name) for name in names]
    by_key = {labels.loose(name): name for name in others if name not in shared}
    return [name if name in shared else by_key.get(labels.loose(name), name) for name in names]
