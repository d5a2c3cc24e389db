"""What the editor calls the things that a lesson file names by ids."""

from metricsgui.model import METRICS
from metricsgui.model.base.messages import Phrase
from metricsgui.model.metrics.names import own_name
from metricsgui.model.teaching import facts
from metricsgui.text import metrics
from metricsgui.text.language import _, say
from metricsgui.text.teaching import readouts

_WORDS = ("positive", "negative", "recommended")
QUOTABLE = (*facts.NAMES, *_WORDS)
_SCENARIO = ("prevalence", *facts.SETTINGS, *_WORDS)
_NUMBERS = {
    **metrics.OUTCOME_NAMES,
    "positives": Phrase("cases that are positive"),
    "negatives": Phrase("cases that are negative"),
    "called_positive": Phrase("positive results"),
    "called_negative": Phrase("negative results"),
    "right": Phrase("right results"),
    "wrong": Phrase("wrong results"),
    "total": Phrase("all the cases"),
    "prevalence": Phrase("Prevalence"),
    "threshold": Phrase("Threshold"),
    "beta": Phrase("The β of Fβ"),
    "cost_fn": Phrase("Cost of a miss"),
    "cost_fp": Phrase("Cost of a false alarm"),
    "positive": Phrase("Name of the positive class"),
    "negative": Phrase("Name of the negative class"),
    "recommended": Phrase("The recommended metric"),
    "majority": Phrase("Share of the larger class"),
    "studies": Phrase("Simulated studies"),
    "studies_on_target": Phrase("Studies whose interval holds the truth"),
    "first_study": Phrase("Sensitivity in the first study"),
    "first_low": Phrase("Lower limit in the first study"),
    "first_high": Phrase("Upper limit in the first study"),
    "lowest_study": Phrase("Lowest sensitivity of any study"),
    "highest_study": Phrase("Highest sensitivity of any study"),
}
_SLIDERS = ("prevalence", "threshold", "sensitivity", "specificity")
_PARTS = {
    "matrix": Phrase("Confusion matrix"),
    "costs": Phrase("The costs"),
    "recommendation": Phrase("The recommended metric"),
    "advice": Phrase("Advice"),
    "questions": Phrase("The advice's questions"),
    "rivals": Phrase("The metrics that are not recommended"),
    "board": Phrase("The board of metrics"),
    "findings": Phrase("What the plots conclude"),
    "error_types": Phrase("The errors' types, I and II"),
    "path": Phrase("Decision path"),
    "card": Phrase("The card"),
}
SECRET_NAMES = {
    "truth": Phrase("Who is really positive"),
    "negatives": Phrase("Who tests negative"),
    "curve": Phrase("The ROC curve past the threshold"),
    "repeats": Phrase("The studies after the first"),
    "intervals": Phrase("The studies' intervals"),
}
FORMULA_NAMES = {
    "counts": Phrase("With its formula in counts"),
    "rates": Phrase("With its formula in rates"),
    "none": Phrase("With no formula"),
}


def number_groups() -> dict[str, list[str]]:
    """Every name that a sentence can quote, under its heading."""
    groups: dict[str, list[str]] = {Phrase("Counts"): [], Phrase("Settings and names"): []}
    for name in QUOTABLE:
        groups.setdefault(_group_of(name), []).append(name)
    return groups


def _group_of(name: str) -> str:
    if name in METRICS:
        return metrics.FAMILIES[METRICS[name].family]
    if name in facts.COUNTS:
        return Phrase("Counts")
    if name in facts.OF_ALL_CLASSES:
        return Phrase("Of all the classes")
    return Phrase("Settings and names") if name in _SCENARIO else Phrase("Other numbers")


def number_name(name: str) -> str:
    words = say(_NUMBERS[name]) if name in _NUMBERS else readouts.title(name)
    return words[0].upper() + words[1:] if name in facts.COUNTS else words


def placeholder_name(placeholder: str) -> str:
    """For `before.ppv:percent` and the like."""
    moment, _dot, name = placeholder.partition(":")[0].strip().rpartition(".")
    name = own_name(name)
    if not moment:
        return number_name(name)
    scene = _("From the question's scene") if moment == "before" else _("From the answer's scene")
    return f"{number_name(name)} · {scene}"


def part_name(part: str) -> str:
    """Of something that a step shows or rings, other than a plot or a page."""
    kind, _bar, metric = part.partition("_")
    if kind == "rate":
        return _("{metric}, beside the matrix", metric=metrics.short_name(metric))
    if kind == "board" and metric:
        return _("{metric}, on the board", metric=metrics.short_name(metric))
    if part in _SLIDERS:
        return _("Slider: {name}", name=number_name(part))
    return say(_PARTS[part]) if part in _PARTS else number_name(part)
