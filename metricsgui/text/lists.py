"""Names in a sentence, and sentences in a paragraph."""

from collections.abc import Sequence

from metricsgui.text.language import _

MOST_NAMES, NAME_LENGTH = 5, 60


def listed(names: list[str] | tuple[str, ...], most: int = MOST_NAMES) -> str:
    """The user's names, quoted, with an ellipsis for those that do not fit in a sentence."""
    quoted = [_("“{name}”", name=name[:NAME_LENGTH]) for name in names[:most]]
    return ", ".join(quoted + ["…"] * (len(names) > most))


def all_of(parts: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    *others, last = parts
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def joined(*sentences: str) -> str:
    """Those that are not empty."""
    return " ".join(filter(None, sentences))


def dotted(*parts: str | None) -> str:
    """Those that are not empty, as in a caption."""
    return " · ".join(filter(None, parts))
