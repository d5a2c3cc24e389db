"""What every export shares: asking where, and saying how it went."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from metricsgui.io.atomic import write_atomically
from metricsgui.model import InputError
from metricsgui.text.direction import bare
from metricsgui.text.language import _, say
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store
from metricsgui.view.widgets.question import Role, ask

_UNFIT_FOR_A_NAME = re.compile(r'[\\/:*?"<>|\x00-\x20]+')
_last_folder: Path | None = None
_notebook_folder: Path | None = None


def store_of(widget: QWidget) -> Store:
    """The window's, which the user hears: a figure in a dialog may have a store of its own."""
    owners: list[Any] = [widget]
    while parent := owners[-1].parent():
        owners.append(parent)
    store: Store = next(owner.store for owner in reversed(owners) if hasattr(owner, "store"))
    return store


def system_uses_comma() -> bool:
    """A spreadsheet follows the system's region, whatever language this window speaks."""
    return QLocale.system().decimalPoint() == ","


def start_in(folder: Path) -> None:
    """A notebook's folder: its other tables are there, and what is saved belongs there."""
    global _notebook_folder
    _notebook_folder = folder


def ask_path(
    parent: QWidget,
    name: str,
    kinds: Mapping[str, str],
    folder: Path | None = None,
    written: Callable[[Path], list[Path]] = lambda path: [path],
) -> Path | None:
    """`kinds` names each suffix on offer, the usual one first. The answer ends in one of them.

    `written` gives all the files that an answer stands for.
    """
    global _last_folder
    filters = {f"{say(words)} (*{suffix})": suffix for suffix, words in kinds.items()}
    dialog = QFileDialog(parent, _("Save as"), str(usual_folder(folder, _last_folder)))
    # It would ask about the name as typed, which may not be the one that is written.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(_UNFIT_FOR_A_NAME.sub(" ", bare(name))[:80].strip(" .") + next(iter(kinds)))
    try:
        while dialog.exec():
            path = Path(dialog.selectedFiles()[0])
            if path.suffix.lower() not in kinds:  # such as "cut 0.5", or the table that was read
                path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
            taken = (each for each in written(path) if os.access(each, os.F_OK))
            if not all(_may_replace(parent, each) for each in taken):
                dialog.selectFile(path.name)
                continue
            _last_folder = path.parent
            return path
        return None
    finally:
        dialog.deleteLater()


def _may_replace(parent: QWidget, path: Path) -> bool:
    question = _("“{name}” already exists. Do you want to replace it?", name=path.name)
    if path.name == store_of(parent).scenario.source.title:
        question += "\n\n" + _("Your data was read from a table of that name.")
    answers = {Role.RejectRole: _("Choose another name"), Role.DestructiveRole: _("Replace it")}
    return ask(parent, question, answers) is Role.DestructiveRole


def usual_folder(*preferred: Path | None) -> Path:
    """The first that can still be read, of those, the notebook's and the ones lately used."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    recent = (path.parent for path in preferences.recent_files())
    known = [*preferred, _notebook_folder, *recent, Path(documents)]
    return next((folder for folder in known if folder and _can_be_read(folder)), Path.home())


def _can_be_read(folder: Path) -> bool:
    with suppress(OSError), os.scandir(folder):
        return True
    return False


def write(store: Store, path: Path, data: bytes) -> None:
    try:
        write_atomically(path, data)
    except InputError as error:
        store.refuse(error)
    else:
        tell_saved(store, path)


def tell_saved(store: Store, path: Path) -> None:
    store.tell(_("Saved as {name}", name=path.name))


def ask_and_write(
    parent: QWidget, name: str, suffix: str, kind: str, make: Callable[[], bytes]
) -> None:
    if path := ask_path(parent.window(), name, {suffix: kind}):
        write(store_of(parent), path, make())
