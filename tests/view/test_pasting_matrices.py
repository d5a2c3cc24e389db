"""A pasted matrix's headings say what they would in a file."""

import pytest
from PySide6.QtWidgets import QApplication

from metricsgui.view.panels.paste_dialog import PasteDialog
from tests.view.driving import click


@pytest.fixture
def settle(qtbot, store):
    return lambda: qtbot.waitUntil(lambda: not store.jobs.running)


@pytest.mark.parametrize(
    "text",
    [
        "\t0\t1\n0\t45\t10\n1\t5\t40\n",
        "\tActual no\tActual yes\nyes\t10\t40\nno\t45\t5\n",
        " a b <-- classified as\n 40 5 | a = yes\n 10 45 | b = no\n",
        "[[45 10]\n [ 5 40]]\n",
    ],
)
def test_the_headings_choose_the_arrangement(window, store, settle, text):
    QApplication.clipboard().setText(text)
    window.opener.paste()
    settle()
    window.findChild(PasteDialog).accept()
    assert store.analysis.observed.counts == (40, 5, 10, 45)


def test_a_blank_corner_cell_is_kept(window, store, settle):
    QApplication.clipboard().setText("\t1\t2\t3\n1\t5\t1\t0\n2\t2\t6\t0\n3\t0\t3\t9\n")
    window.opener.paste()
    settle()
    click(window.opener.importer.dialog.confirm)
    settle()
    assert store.scenario.multiclass.counts.tolist() == [[5, 1, 0], [2, 6, 0], [0, 3, 9]]
