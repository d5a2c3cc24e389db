"""A figure's width, title and axis names, beside the figure as it will be saved."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from metricsgui.model.scenario import LONGEST_LABEL
from metricsgui.text import numbers
from metricsgui.text.language import _
from metricsgui.text.reporting.choices import parse_width
from metricsgui.view.export.sheet import PER_CENTIMETRE, Sheet, Style
from metricsgui.view.export.sheet_saving import add_saving_actions
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.fields import Field, WordsField
from metricsgui.view.widgets.labels import Label, Paragraph, fine_print
from metricsgui.view.widgets.layouts import column, row
from metricsgui.view.widgets.room import size_dialog


class _Preview(QWidget):
    def __init__(self, sheet: Callable[[], Sheet]) -> None:
        super().__init__()
        self._sheet = sheet
        self.setAccessibleName(_("Preview"))

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet = self._sheet()
        size = QSizeF(sheet.size)
        zoom = min(1.25, self.width() / size.width(), self.height() / size.height())
        spare = QSizeF(self.size()) - size * zoom
        with painting.begin(self) as painter:
            painter.translate(spare.width() / 2, spare.height() / 2)
            painter.scale(zoom, zoom)
            sheet.draw(painter)


class FigureDialog(Dialog):
    def __init__(
        self, parent: QWidget, plain: Sheet, style: Style, keep: Callable[[Style], object]
    ) -> None:
        super().__init__(parent, _("Size and labels"))
        self._plain, self._style, self._keep = plain, style, keep
        self.preview = _Preview(self.sheet)
        self.problem = Paragraph(tone="danger", scale=painting.SMALL)
        usual = {
            "width": (_("Width"), _width_text(plain.size.width() / PER_CENTIMETRE)),
            "title": (_("Title"), plain.title),
        }
        if axes := plain.figure.axis_titles():
            usual["x_label"] = _("Horizontal axis"), axes[0]
            usual["y_label"] = _("Vertical axis"), axes[1]
        form = column()
        self.fields: dict[str, Field] = {}
        for name, (label, placeholder) in usual.items():
            field = self.fields[name] = WordsField(label, partial(self._set, name))
            field.setMaxLength(LONGEST_LABEL)
            field.setPlaceholderText(placeholder)
            field.problem.connect(self.problem.set_text)
            form.addLayout(column(Label(label), field, spacing=2))
        hint = _("In mm, cm or in. A journal's column is about 85 mm, and its page 175 mm.")
        form.insertWidget(1, fine_print(hint))
        self.save = Button(_("Copy or save"), menu=self._offer)
        close = Button(_("Close"), self.accept)
        self.setLayout(
            column(
                (row((column(form, self.problem, None), 2), (self.preview, 3), spacing=12), 1),
                row(None, self.save, close),
                margin=12,
            )
        )
        self._show()
        size_dialog(self, 54, 38)

    def sheet(self) -> Sheet:
        return self._plain.styled(self._style)

    def _offer(self, menu: QMenu) -> None:
        for field in self.fields.values():
            field.finish()
        add_saving_actions(menu, self.sheet(), self)

    def _set(self, name: str, text: str) -> None:
        if name == "width":
            width = parse_width(text) if text.strip() else None
            replace(self._plain.figure.store.scenario, figure_width=width)  # it checks the limits
            self._style = self._style._replace(width=width)
        else:
            self._style = self._style._replace(**{name: text.strip()})  # type: ignore[arg-type]
        self._keep(self._style)
        self._show()

    def _show(self) -> None:
        width, *labels = self._style
        texts = (_width_text(width) if width else "", *labels)
        for field, text in zip(self.fields.values(), texts, strict=False):
            field.show_text(text)
        self.preview.update()


def _width_text(centimetres: float) -> str:
    return f"{numbers.significant(10 * centimetres)} mm"
