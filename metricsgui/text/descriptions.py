"""Figures in words, for those who cannot see them."""

from collections.abc import Sequence

from metricsgui.model import Matrix, Scenario
from metricsgui.text import numbers
from metricsgui.text.language import _, say
from metricsgui.text.metrics import OUTCOME_NAMES


def sentences(*parts: str) -> str:
    """Each line of each part ends in a stop, at which a screen reader pauses."""
    lines = (line for part in parts for line in part.splitlines() if line)
    return " ".join(line if line.endswith((".", "…", "?")) else f"{line}." for line in lines)


def hidden() -> str:
    return _("Hidden until the answer is revealed.")


def plotted(across: str, up: str, curves: Sequence[str] = ()) -> str:
    return sentences(
        _("Horizontal axis: {title}", title=across) if across else "",
        _("Vertical axis: {title}", title=up) if up else "",
        _("Curves: {names}", names=", ".join(curves)) if curves else "",
    )


def outcomes(counts: Matrix) -> str:
    return "; ".join(
        f"{say(name)}: {numbers.count(getattr(counts, outcome))}"
        for outcome, name in OUTCOME_NAMES.items()
    )


def table(counts: Matrix, scenario: Scenario) -> str:
    """The whole, the two classes, and the four outcomes."""
    classes = (scenario.positive, counts.positives), (scenario.negative, counts.negatives)
    return sentences(
        _("{n} cases", n=numbers.count(counts.total)),
        "; ".join(f"{say(name)}: {numbers.count(size)}" for name, size in classes),
        outcomes(counts),
    )
