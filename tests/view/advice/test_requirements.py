"""Requirements in the window."""

from PySide6.QtCore import Qt

from metricsgui.model import Matrix, Scenario
from metricsgui.view.panels.requirements_dialog import RequirementsDialog


def test_they_are_typed_checked_live_and_undone(window, qtbot):
    store, line = window.store, window.advice.requirements
    store.open(Scenario.of(Matrix(45, 5, 4, 46)))
    window.commands["require"].trigger()
    dialog = window.findChild(RequirementsDialog)
    qtbot.keyClicks(dialog.lines, "ppv >= 90")
    qtbot.mouseClick(dialog.apply, Qt.MouseButton.LeftButton)
    assert "% sign" in dialog.problem.text() and line.isHidden()
    qtbot.keyClicks(dialog.lines, "%")
    qtbot.mouseClick(dialog.apply, Qt.MouseButton.LeftButton)
    assert line.met.text() == "Met: PPV ≥ 0.9 (0.918)." and line.unmet.isHidden()
    store.answer(prevalence=0.1)
    assert line.unmet.text() == "Not met: PPV ≥ 0.9 (0.556)." and line.met.isHidden()
    store.undo()
    store.undo()
    assert line.isHidden()
