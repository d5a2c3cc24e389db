"""Messages and progress, floating over the centre so that nothing else moves or blocks."""

from PySide6.QtCore import QEvent, QObject, QRectF, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from metricsgui.model.base.messages import Phrase
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting, theme
from metricsgui.view.widgets import accessibility
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.labels import Paragraph
from metricsgui.view.widgets.layouts import row

_LINGER_MS = 4000


class Toast(accessibility.Spoken, QWidget):
    """An error stays until dismissed or replaced, or new work opens. Other news fades."""

    role = accessibility.Role.AlertMessage

    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent)
        self._store, self._host = store, parent
        self._working = self.is_error = False
        self.message = Paragraph()
        self.button = Button(Phrase("Close"), self.dismiss)
        self.setLayout(row((self.message, 1), self.button, spacing=12, margin=12))
        self._timer = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._timer.timeout.connect(self._fade)
        store.told.connect(self._tell)
        store.opening.connect(self._drop_error)
        store.jobs.progressed.connect(self._show_progress)
        parent.installEventFilter(self)
        self.hide()

    def dismiss(self) -> None:
        if self._working and self._store.jobs.shown:
            self._store.jobs.shown.abandon()
        self._working = False
        self.hide()

    def _tell(self, message: str, is_error: bool) -> None:
        if not message:  # the last one no longer holds
            self.hide()
            return
        self._show(message, is_error, working=False)
        if not is_error:
            self._timer.start()
        elif self.isVisible():  # the window behind the projector has a toast too
            accessibility.announce(self, message)

    def _drop_error(self) -> None:
        if self.is_error:
            self.hide()

    def _fade(self) -> None:
        if self.underMouse():  # it is being read, or selected
            self._timer.start()
        else:
            self.hide()

    def _show_progress(self) -> None:
        job = self._store.jobs.shown
        if job and (self._working or self.isHidden() or job.fresh):
            job.fresh = False
            self._show(job.label, False, working=True)
        elif not job and self._working:
            self.dismiss()

    def _show(self, message: str, is_error: bool, working: bool) -> None:
        self._timer.stop()
        dialog = QApplication.activeModalWidget()
        if dialog and dialog.findChild(Toast) not in (None, self):  # which says it instead
            self.hide()
            return
        if self.isHidden() or message != self.message.text():
            self.message.set_text(message)
            self.setAccessibleName(message)
            self.button.set_text(Phrase("Cancel") if working else Phrase("Close"))
            self.show()
            self.raise_()
            self._place()
        self._working, self.is_error = working, is_error
        self.update()

    def _place(self) -> None:
        wide = min(self._host.width() - 40, 44 * painting.em(self))
        self.resize(wide, self.height())
        tall = self.sizeHint().height()
        self.setGeometry(
            (self._host.width() - wide) // 2, self._host.height() - tall - 24, wide, tall
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:  # with the window, or as the lesson editor grows
            self._place()
        return False

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return handled

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, box, job = theme.current(), QRectF(self.rect()), self._store.jobs.shown
        fill = colours.caution_wash if self.is_error else colours.accent_wash
        with painting.begin(self) as painter:
            painting.box(
                painter, box, fill, colours.danger if self.is_error else colours.accent, 8, 1.5
            )
            if self._working and job:
                bar = QRectF(12, box.bottom() - 9, box.width() - 24, 4)
                painting.box(painter, bar, colours.line, None, 2)
                bar.setWidth(bar.width() * min(max(job.fraction, 0.02), 1))
                painting.box(painter, bar, colours.accent, None, 2)
