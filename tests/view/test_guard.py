from importlib import import_module
from pkgutil import walk_packages

import pytest
from PySide6.QtCore import QObject, QSize
from PySide6.QtWidgets import QWidget

from metricsgui import view


@pytest.mark.parametrize(
    ("slip", "error"), [(lambda: [][0], IndexError), (lambda: 1 / 0, ZeroDivisionError)]
)
def test_an_error_in_an_override_is_reported_and_does_not_end_the_process(
    qtbot, window, slip, error
):
    class Faulty(QWidget):
        def showEvent(self, event):
            slip()

        def sizeHint(self) -> QSize:
            slip()

    faulty = Faulty(window)
    with pytest.raises(error):
        faulty.adjustSize()
    faulty.resize(9, 9)
    with qtbot.captureExceptions() as reported:
        faulty.show()
    assert [kind for kind, *_rest in reported] == [error]


def descendants(base):
    for each in base.__subclasses__():
        yield each
        yield from descendants(each)


def test_no_handler_is_defined_before_the_guard():
    for module in walk_packages(view.__path__, "metricsgui.view."):
        import_module(module.name)
    ours = [each for each in descendants(QObject) if each.__module__.startswith("metricsgui")]
    handlers = [h for each in ours for name, h in vars(each).items() if name.endswith("Event")]
    assert len(handlers) > 50
    assert [each for each in handlers if not hasattr(each, "__wrapped__")] == []
