"""Real input events, as a user makes them."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from metricsgui.view.style import theme

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier
THEMES = {"light": theme.LIGHT, "dark": theme.DARK, "projector": theme.PROJECTOR}


def click(widget):
    assert widget.isVisible()
    QTest.mouseClick(widget, LEFT)
    QApplication.processEvents()


def click_tab(window, page):
    tabs = window.top_bar.tabs
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(window.top_bar.tabbed.index(page)).center())
    QApplication.processEvents()


def press(key, modifier=Qt.KeyboardModifier.NoModifier):
    target = QApplication.focusWidget() or QApplication.activeWindow()
    assert target, "no window is active"
    QTest.keyClick(target, key, modifier)
    QApplication.processEvents()


def undo():
    press(Qt.Key.Key_Z, CONTROL)


def type_in(field, text, enter=True):
    click(field)
    press(Qt.Key.Key_A, CONTROL)
    if text:
        QTest.keyClicks(field, text)
    else:
        press(Qt.Key.Key_Backspace)
    if enter:
        press(Qt.Key.Key_Return)


def position_of(plot, x, y):
    """Where that point of the data is on the plot."""
    return QPointF(plot.canvas.frame.px(x), plot.canvas.frame.py(y))


def drag(widget, start, end, steps=6):
    QTest.mousePress(widget, LEFT, pos=start.toPoint())
    for step in range(1, steps + 1):
        QTest.mouseMove(widget, (start + (end - start) * step / steps).toPoint())
    QTest.mouseRelease(widget, LEFT, pos=end.toPoint())
    QApplication.processEvents()


def drag_slider(slider, value):
    start, end = (QPointF(slider.x_of(v), slider.height() / 2) for v in (slider.value(), value))
    drag(slider, start, end)


def scroll(widget, notches):
    centre, nothing = QPointF(widget.rect().center()), Qt.MouseButton.NoButton
    turn, keys = QPoint(0, 120 * notches), Qt.KeyboardModifier.NoModifier
    event = QWheelEvent(
        centre, centre, QPoint(), turn, nothing, keys, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(widget, event)


def choose(button, *labels):
    """From the button's menu, through its submenus."""
    click(button)
    top = menu = QApplication.activePopupWidget()
    for label in labels:
        action = next(each for each in menu.actions() if each.text().split("\t")[0] == label)
        if menu := action.menu():
            menu.aboutToShow.emit()
    top.close()
    action.trigger()
    (QApplication.activeModalWidget() or button.window()).activateWindow()
    QApplication.processEvents()
