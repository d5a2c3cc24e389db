"""The base of every widget that shows the store."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from PySide6.QtCore import QRectF, QSize, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPicture, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QToolTip, QWidget

from metricsgui.text.descriptions import sentences
from metricsgui.text.language import _, language
from metricsgui.text.lists import dotted
from metricsgui.view.state.drag import Drag
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.style.wording import tip
from metricsgui.view.widgets.accessibility import Role, Spoken

T = TypeVar("T")
_REST_MS = 300  # in a drag, a figure is described once the pointer has rested this long


class Panel(QWidget):
    """Calls `refresh` after every change, but only while visible: hidden pages do no work."""

    alone = False  # as a page, it wants the window to itself
    # While a class predicts, a page is behind a curtain, unless it masks its own answers.
    masks_answers = False
    still_in: tuple[Drag, ...] = ()  # the drags that pass it by, after their first step

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._style_count = -1
        self._stale = True
        store.changed.connect(self._on_change)

    @property
    def masked(self) -> bool:
        """The answers are hidden."""
        return self.store.concealed

    def show_reading(self, event: QMouseEvent, words: str) -> None:
        """Values under the pointer, unless they would give an answer away."""
        shown = "" if self.store.concealed else words
        QToolTip.showText(event.globalPosition().toPoint(), tip(shown), self)

    def restyle(self) -> None:
        """Before the first `refresh`, and after a change of language or theme."""

    def refresh(self) -> None:
        """Show the store's state. It runs on every step of a drag."""

    def catch_up(self) -> None:
        self._stale = False
        if self._style_count != self.store.style_count:
            self._style_count = self.store.style_count
            self.restyle()
        self.refresh()

    def _on_change(self) -> None:
        if not self.isVisible():
            self._stale = True
        elif self._stale or self.store.drag not in self.still_in:
            self.catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.catch_up()


class Figure(Spoken, Panel):
    """A picture that can fill a plot slot or be exported. It scales with its font."""

    role = Role.Chart
    may_be_modelled = False  # it draws the four cells, so its badge says when they are a model's
    export_size = 536, 366  # 15 cm wide with its margins, which makes the type 9 points

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._kept: dict[object, tuple[object, Any]] = {}
        self._paper: QSize | None = None
        self._own_titles = "", ""
        self._stand_in_name = ""
        self._describing = QTimer(self, singleShot=True)
        self._describing.timeout.connect(self.describe_if_shown)
        store.rows_left.connect(self._forget)

    @property
    def masked(self) -> bool:
        """In a lesson, what it has found is also left out unless the step shows that."""
        return self.store.concealed or not self.store.shows("findings")

    def _forget(self) -> None:
        self._kept = {}

    def badge(self) -> str:
        """A few words to show beside its title, such as "modelled"."""
        return _("modelled") if self.may_be_modelled and self.store.analysis.modelled else ""

    def add_options(self, menu: QMenu) -> None:
        """Its own choices, for the menu under its title."""

    def draw(self, painter: QPainter, box: QRectF) -> None:
        """Paint on any device, without a background. `box` has the size of `extent`."""
        raise NotImplementedError

    @property
    def extent(self) -> QSize:
        """The size to draw at: the widget's own, or that of the export under way."""
        return self._paper or self.size()

    def height_for(self, width: int) -> int:
        """On paper."""
        return round(width * self.export_size[1] / self.export_size[0])

    def axis_titles(self) -> tuple[str, ...]:
        """Across and up. Empty for a figure whose axes cannot be renamed."""
        return ()

    def axis_titles_in_force(self) -> list[str]:
        """The user's own, during an export that has them."""
        pairs = zip(self._own_titles, self.axis_titles(), strict=True)
        return [own or usual for own, usual in pairs]

    @contextmanager
    def exported_at(self, size: QSize, axis_titles: tuple[str, str] = ("", "")) -> Iterator[None]:
        """For a `draw` on paper, which leaves the widget and what it has kept as they were."""
        if self._stale:
            self.catch_up()
        kept = self._kept
        self._kept, self._paper, self._own_titles = dict(kept), size, axis_titles
        try:
            with painting.on_paper():
                yield
        finally:
            self._kept, self._paper, self._own_titles = kept, None, ("", "")

    def kept(self, name: object, key: object, make: Callable[[], T]) -> T:
        """What `make` gave last time, while the key, the language and the theme stay the same."""
        key = key, language(), theme.current()
        if name not in self._kept or self._kept[name][0] != key:
            self._kept[name] = key, make()
        made: T = self._kept[name][1]
        return made

    def stand_in_name(self) -> str:
        """For a screen reader, unless the figure has been given an accessible name."""
        return _("Picture")

    def description(self) -> str:
        """What it shows now, for a screen reader. Unless it can say better: the words it draws."""
        picture = QPicture()
        painter = painting.Transcriber(picture)
        with painter:
            self.draw(painter, QRectF(self.rect()))
        return sentences(self.badge(), dotted(*painter.words))

    def describe(self) -> None:
        if self.accessibleName() in ("", self._stand_in_name):
            self._stand_in_name = self.stand_in_name()
            self.setAccessibleName(self._stand_in_name)
        self.setAccessibleDescription(self.description())

    def describe_soon(self) -> None:
        """After a change that the store does not hold. A drag never waits for it."""
        dragging = self.store.gesture is not None or QApplication.mouseButtons()
        self._describing.start(_REST_MS if dragging else 0)

    def describe_if_shown(self) -> None:
        if self.isVisible():
            self.describe()
        else:
            self._stale = True

    def catch_up(self) -> None:
        super().catch_up()
        self.describe_soon()


class PaintedFigure(Figure):
    """A figure that is just its `draw`."""

    def refresh(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.begin(self) as painter:
            self.draw(painter, QRectF(self.rect()))
