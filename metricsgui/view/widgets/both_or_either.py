"""Two parts of a page, which take turns where it is short."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.view.style import painting
from metricsgui.view.widgets.layouts import GAP, column, holder
from metricsgui.view.widgets.segments import Tabs

_ROOM_FOR_BOTH, _ROOM_FOR_A_TABLE_TOO = 32, 25  # ems


class BothOrEither(QWidget):
    """Two named parts, one above the other; or one at a time where there is no room for both."""

    def __init__(self, *parts: tuple[str, QLayout, int], ems: int = _ROOM_FOR_BOTH) -> None:
        super().__init__()
        self._ems = ems
        self._parts = [holder(layout) for _name, layout, _stretch in parts]
        self.switch = Tabs(dict(enumerate(part[0] for part in parts)), Phrase("Show"))
        self.switch.set_value(0)
        self.switch.chosen.connect(self._arrange)
        self.switch.chosen.connect(lambda _index: self.updateGeometry())
        self.switch.hide()
        stretched = zip(self._parts, (part[2] for part in parts), strict=True)
        self.setLayout(column(self.switch, *stretched, spacing=GAP))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        """For the chosen part alone: a hidden one has not wrapped its text to this width."""
        chosen = self._parts[self.switch.value()].minimumSizeHint().height()
        return QSize(0, self.switch.sizeHint().height() + GAP + chosen)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def _arrange(self) -> None:
        least = sum(part.minimumSizeHint().height() + GAP for part in self._parts)
        roomy = self.height() >= max(self._ems * painting.em(self), least)
        self.switch.setVisible(not roomy)
        for index, part in enumerate(self._parts):
            part.setVisible(roomy or index == self.switch.value())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return super().event(event)


def plot_and_table(plot: QLayout, table: QLayout) -> BothOrEither:
    parts = (Phrase("Plot"), plot, 1), (Phrase("Values"), table, 0)
    return BothOrEither(*parts, ems=_ROOM_FOR_A_TABLE_TOO)
