"""The controls' names, and messages that speak of them where the command line names options."""

import re
from dataclasses import replace

from metricsgui.io.tables.questions import Question
from metricsgui.model import InputError, Scenario
from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.text.language import _, filled, say

# By the fields of a `Request`.
TITLES = {
    "sheet": Phrase("Sheet"),
    "truth_in": Phrase("The table is"),
    "truth": Phrase("Truth"),
    "scores": Phrase("Score"),
    "predicted": Phrase("Predicted class"),
    "count": Phrase("Cases per row"),
    "positive": Phrase("Positive class"),
    "weight": Phrase("Sampling weight"),
    "models": Phrase("Model's name"),
    "on": Phrase("Case identifier"),
    "where": Phrase("Rows to keep"),
    "choose_on": Phrase("Rows that choose the threshold"),
    "judge_on": Phrase("Another file to judge on"),
    "judge_sheet": Phrase("Another sheet to judge on"),
    "join": Phrase("Second file"),
    "ignore": Phrase("Labels to leave out"),
    "order": Phrase("Order, lowest first"),
    "scale": Phrase("Scale of the scores"),
    "decimal": Phrase("Decimal mark"),
    "skip_unreadable": Phrase("Unreadable numbers"),
    "only_named": Phrase("Other columns"),
    "unused": Phrase("Columns with no role"),
    "by": Phrase("Group by"),  # on the Groups page
    **dict.fromkeys(("lower_scores", "lower_is_positive"), Phrase("Positive is shown by")),
    **dict.fromkeys(("keep_case", "merge_case"), Phrase("Labels that differ only in spelling")),
}
SCALES = {
    "probability": Phrase("Probabilities"),
    "logit": Phrase("Logits"),
    "marker": Phrase("A marker"),
}
_OPTION = re.compile(r"--([a-z]+(?:-[a-z]+)*)(?: (probability|\{scale\}))?")
_ASIDE = re.compile(r" \(--[a-z-]+\)")
# Notes outlive the dialog, so these lose their option for good.
_NOTES = (
    Notice("No heading says so. If the truth is in its columns, turn it."),
    Notice(
        "Rows hidden in the sheet, by a filter or by hand, were read like the others: {rows}. To "
        "leave them out, filter here too."
    ),
    Notice(
        "Nothing shows that the models share their cases, so they are compared as independent "
        "tests. If they do, name the column that identifies a case."
    ),
    Notice(
        "“{column}” is named after a negative class. If it is that class's probability, low "
        "scores show the positive one."
    ),
)


def _field(option: str) -> str:
    """The field of a `Request` that it sets, if any."""
    name = option.replace("-", "_")
    return f"{name}s" if name.endswith("score") else name


def _template(message: InputError | Notice) -> str:
    """Translated. The user's text is not in it yet, so it is never taken for an option."""
    option = str(message.values.get("option", "{option}"))
    return _(message.template).replace("{option}", option)


def fields_named(message: InputError) -> set[str]:
    return {_field(found[1]) for found in _OPTION.finditer(_template(message))}


def told(message: InputError | Notice) -> str:
    """As `explain`, in the window's terms."""
    if isinstance(message, Question):
        return told(message.asking)

    def control(found: re.Match[str]) -> str:
        title = TITLES.get(_field(found[1]))
        if title is None:
            return found[0]
        scale = SCALES.get(str(message.values.get("scale", found[2]))) if found[2] else None
        return _("“{name}”", name=f"{say(title)}: {say(scale)}" if scale else title)

    return filled(_OPTION.sub(control, _template(message)), message.values)


def without_options(scenario: Scenario) -> Scenario:
    known = {note.template for note in _NOTES}

    def plain(note: Notice) -> Notice:
        template = _ASIDE.sub("", note.template)
        return note._replace(template=template) if template in known else note

    notes = tuple(map(plain, scenario.source.notes))
    return replace(scenario, source=replace(scenario.source, notes=notes))
