"""What would open: its cases and classes, the rows left out, and the notes."""

from PySide6.QtWidgets import QWidget

from metricsgui.io.tables.reading.rows import Rows
from metricsgui.model import Classifier, Source
from metricsgui.model.source import LeftOut
from metricsgui.text import left_out, numbers
from metricsgui.text.language import _, explain, ngettext, say
from metricsgui.text.studies import holdout
from metricsgui.view.files.importing.draft import Draft
from metricsgui.view.files.importing.words import told
from metricsgui.view.style import painting
from metricsgui.view.widgets.labels import Paragraph, fine_print
from metricsgui.view.widgets.layouts import column

_LISTED = 12  # classes


class Findings(QWidget):
    def __init__(self, remark: str) -> None:
        super().__init__()
        self._remark = remark
        self.summary = Paragraph(bold=True)
        self.warnings = Paragraph(scale=painting.SMALL, wash="caution_wash")
        self.left_out = Paragraph(scale=painting.SMALL)
        self.notes = fine_print()
        parts = self.summary, self.warnings, self.left_out, self.notes
        self.setLayout(column(*parts, None, spacing=4))

    def show_draft(self, draft: Draft) -> None:
        rows = draft.rows
        if rows is None:
            self.summary.show_text("" if draft.problem else _("Reading…"))
            for part in (self.warnings, self.left_out, self.notes):
                part.show_text("")
            return
        # With another table to judge on, the scenario's source is that one's.
        scenario = None if draft.shown.judged_elsewhere else draft.scenario
        source = scenario.source if scenario else rows.source
        warnings = [left_out.warning(each) for each in source.lopsided]
        said = [*warnings, *left_out.notices(source.left_out, source.lopsided)]
        notes = [told(note) for note in source.notes if note not in said]
        if draft.scenario and (apart := (test := draft.scenario.test).choosing):
            notes.insert(
                0, holdout.parts(apart.name, _size(test.chooser), apart.judged, _size(test))
            )
        sizes = zip(rows.classes, map(numbers.count, rows.sizes), strict=True)
        classes = _joined([f"{say(name[:60])} ({size})" for name, size in sizes])
        self.summary.show_text(_summary(rows, source))
        self.warnings.show_text("\n".join([*map(explain, warnings), *_backwards(draft)]))
        self.left_out.show_text("\n".join(filter(None, [self._remark, *_by_reason(source)])))
        self.notes.show_text("\n".join([*notes, classes]))


def _backwards(draft: Draft) -> list[str]:
    if draft.scenario is None:
        return []
    return [
        _(
            "“{name}” runs the other way. Check which class is positive, and whether high or low "
            "scores show it.",
            name=name,
        )
        for name in draft.backwards
    ]


def _size(test: Classifier) -> str:
    assert test.rows
    n = len(test.rows) if test.rows.counts is None else test.rows.counts.sum()
    return ngettext("{n} case", "{n} cases", n, n=numbers.count(n))


def _joined(parts: list[str]) -> str:
    return ", ".join([*parts[:_LISTED], "…"] if len(parts) > _LISTED else parts)


def _by_reason(source: Source) -> list[str]:
    groups: dict[str, list[LeftOut]] = {}
    for each in source.left_out:
        groups.setdefault(left_out.heading(each.reason, each.test), []).append(each)
    lines = []
    for reason, lost in groups.items():
        rows = sum(each.rows for each in lost)
        size = ngettext("{n} row", "{n} rows", rows, n=numbers.count(rows))
        classes = [
            _("{n} of class “{name}”", n=numbers.count(each.rows), name=each.truth[:60])
            for each in lost
            if each.truth is not None
        ]
        lines.append(f"{reason}: {size} ({_joined(classes)})" if classes else f"{reason}: {size}")
    return lines


def _summary(rows: Rows, source: Source) -> str:
    cases, classes = rows.sizes.sum(), len(rows.classes)
    parts = [
        ngettext("{n} case", "{n} cases", cases, n=numbers.count(cases)),
        ngettext("{n} class", "{n} classes", classes, n=numbers.count(classes)),
    ]
    if n := source.rows_skipped:
        parts.append(ngettext("{n} row skipped", "{n} rows skipped", n, n=numbers.count(n)))
    if n := source.rows_filtered:
        size = numbers.count(n)
        parts.append(ngettext("{n} row filtered out", "{n} rows filtered out", n, n=size))
    return " · ".join(parts)
