"""Preferences and About."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMessageBox, QWidget

from metricsgui import __version__
from metricsgui.model.base.messages import Phrase
from metricsgui.text.language import LANGUAGES, _, language
from metricsgui.view.shell import appearance
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.choice import Choice
from metricsgui.view.widgets.dialog import Dialog
from metricsgui.view.widgets.labels import Label
from metricsgui.view.widgets.layouts import column, row

_THEMES = {"system": Phrase("As the system"), "light": Phrase("Light"), "dark": Phrase("Dark")}


class PreferencesDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store) -> None:
        super().__init__(parent, Phrase("Preferences"))
        self.language = Choice(LANGUAGES, Phrase("Language"))
        self.language.set_value(language())
        self.language.chosen.connect(partial(appearance.choose_language, store))
        self.theme = Choice(_THEMES, Phrase("Theme"))
        self.theme.set_value(preferences.theme())
        self.theme.chosen.connect(partial(appearance.choose_theme, store))
        grid = QGridLayout()
        rows = (Phrase("Language"), self.language), (Phrase("Theme"), self.theme)
        for index, (title, choice) in enumerate(rows):
            grid.addWidget(Label(title), index, 0)
            grid.addWidget(choice, index, 1)
        buttons = row(None, Button(Phrase("Close"), self.reject))
        em = painting.em(self)
        self.setLayout(column(grid, buttons, spacing=em, margin=em))
        self.setMinimumWidth(22 * em)


def show_about(parent: QWidget) -> None:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(_("About metricsgui"))
    box.setIconPixmap(parent.windowIcon().pixmap(64))
    box.setText(f"metricsgui {__version__}")
    box.setInformativeText(
        _(
            "Shows what the numbers of a classifier or a medical test mean, and which metric to "
            "trust. It never uses the network."
        )
    )
    box.addButton(_("Close"), QMessageBox.ButtonRole.RejectRole)
    box.open()
