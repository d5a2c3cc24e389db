"""A paper's "Table 2": a row for each test, with its counts and intervals and no marks of rank."""

import re
from collections.abc import Sequence

from metricsgui.model import Analysis
from metricsgui.model.base.limits import Interval, NoInterval
from metricsgui.model.intervals import interval
from metricsgui.text import evidence, metrics, numbers
from metricsgui.text.blocks import Entry, Number, Table, WideTable, counted
from metricsgui.text.language import _, say
from metricsgui.text.lists import all_of
from metricsgui.text.studies import intervals

COLUMNS = ("roc_auc", "sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative")
SHARES, _RATIOS = COLUMNS[1:5], COLUMNS[5:]
_WHOLE = re.compile(r"(?<![\d.,])([1-9]\d?)(?=\u00a0%)")
_NONE = "—"


def table(analyses: Sequence[Analysis]) -> Table:
    """Without the columns that no test has, such as the cut-off of yes/no results."""
    header = [_("Test"), _("Cut-off"), "n", *map(metrics.short_name, COLUMNS)]
    rows = [_row(each) for each in analyses]
    kept = [c for c in range(len(header)) if c == 0 or any(row[c] != _NONE for row in rows)]
    return WideTable(header, rows).of_columns(kept)


def _row(analysis: Analysis) -> list[Entry]:
    seen = analysis.observed
    return [
        say(analysis.test.name),
        evidence.cut_off(analysis) if analysis.scores else _NONE,
        counted(seen.total, "table2.n") if seen else _NONE,
        *(_cell(analysis, each) if analysis.prints(each) else _NONE for each in COLUMNS),
    ]


def _cell(analysis: Analysis, metric_id: str) -> Number:
    value, found = analysis[metric_id], interval(analysis, metric_id)
    words, span = worded(value.value, found, metric_id)
    parts = [_fraction(analysis, metric_id), metrics.mark(value) + words, span and f"({span})"]
    number = intervals.estimated(value, f"table2.{metric_id}", found)
    return number._replace(text=" ".join(filter(None, parts)), wordy=True)


def worded(value: float, found: Interval | NoInterval, metric_id: str) -> tuple[str, str]:
    """The value and its interval, with shares as percentages."""
    percent = metric_id in SHARES
    texts = intervals.estimate(value, found, percent), intervals.span(found, percent)
    if percent:  # a column reads better with a decimal throughout
        value_text, span = (_WHOLE.sub(numbers.localise(r"\1.0"), text) for text in texts)
        return value_text, span.replace("\u00a0%", "")
    limits = found[:2] if isinstance(found, Interval) and metric_id in _RATIOS else None
    if limits and 0.07 <= limits[0] + 0.05 < limits[1] < 100:  # two decimals say it all
        middle, low, high = (numbers.decimal(x, 2) for x in (value, *limits))
        return middle, f"{low}–{high}"
    return texts


def _fraction(analysis: Analysis, metric_id: str) -> str:
    seen = analysis.observed
    if seen is None or analysis.modelled or metric_id not in SHARES[:2]:
        return ""
    counts = (seen.tp, seen.positives) if metric_id == "sensitivity" else (seen.tn, seen.negatives)
    return "/".join(map(numbers.count, counts))


def uneven(analyses: Sequence[Analysis]) -> str:
    """Empty unless all the tests come from rows, and some have more than others."""
    sizes = [each.observed.total for each in analyses if each.observed and each.test.rows]
    if len(sizes) < len(analyses) or len(set(sizes)) == 1:
        return ""
    counts = all_of([numbers.count(size) for size in sizes])
    return _("The tests' values rest on different cases: {counts}.", counts=counts)


def note(analyses: Sequence[Analysis]) -> str:
    """All that a reader needs, should the table travel alone."""
    first = analyses[0]
    sentences = [_("The positive class is “{name}”.", name=first.scenario.positive)]
    if any(each.observed and not each.modelled for each in analyses):
        sentences.append(_("In brackets, 95\u00a0% confidence intervals."))
    sentences += filter(None, [uneven(analyses)])
    share, *others = dict.fromkeys(numbers.percent(each.prevalence) for each in analyses)
    if others:
        sentences.append(_("PPV and NPV are at the prevalence of each test's own cases."))
    elif first.reweighting is None and first.observed:
        sentences.append(_("PPV and NPV are at the sample's prevalence, {share}.", share=share))
    elif first.prevalence_known:
        sentences.append(_("PPV and NPV are at a prevalence of {share}.", share=share))
    else:
        sentences.append(evidence.prevalence(first))
    if any(each.weighted for each in analyses):
        sentences.append(_("The fractions count cases, and the estimates use their weights."))
    if any(each.test.chosen_here for each in analyses):
        sentences.append(_("Where these cases chose the cut-off, the intervals allow for it."))
    if any(each[m].modelled and each.prints(m) for each in analyses for m in COLUMNS):
        sentences.append(_("≈ marks a modelled value."))
    sentences.append(_("PPV, NPV: predictive values. LR: likelihood ratio."))
    return " ".join(sentences)
