"""What is remembered between runs: the language, the theme, recent files and progress."""

from pathlib import Path

from PySide6.QtCore import QLocale, QSettings, QStandardPaths, Qt
from PySide6.QtGui import QGuiApplication

from metricsgui.io.lessons import is_lesson
from metricsgui.text.language import LANGUAGES

_MAX_RECENT = 8
WELCOMED = "welcomed"


def _settings() -> QSettings:
    return QSettings(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, "metricsgui", "metricsgui"
    )


def remember(key: str, value: str) -> None:
    _settings().setValue(key, value)


def recalled(key: str) -> str:
    return str(_settings().value(key, ""))


def forget(key: str) -> None:
    """With all the keys under it."""
    _settings().remove(key)


def is_new() -> bool:
    """Somebody who has opened files before needs no welcome."""
    return not (recalled(WELCOMED) or recent_files())


def language() -> str:
    wanted = [_settings().value("language"), *(name[:2] for name in QLocale.system().uiLanguages())]
    return next((str(code) for code in wanted if code in tuple(LANGUAGES)), "en")


def theme() -> str:
    chosen = _settings().value("theme")
    return str(chosen) if chosen in ("light", "dark") else "system"


def dark() -> bool:
    if theme() == "system":
        return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return theme() == "dark"


def recent_files() -> list[Path]:
    names = _settings().value("recent", [], type=list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def add_recent_file(path: Path) -> None:
    """Lessons are counted apart, so that a few tables do not push a teacher's course out."""
    path = path.absolute()
    paths = [path, *(other for other in recent_files() if other != path)]
    oldest = [each for each in paths if is_lesson(each) == is_lesson(path)][_MAX_RECENT:]
    _settings().setValue("recent", [str(each) for each in paths if each not in oldest])


def forget_recent_files() -> None:
    _settings().remove("recent")


def data_folder() -> Path:
    """For the log and for recovering unsaved work. It may not exist yet."""
    return (
        Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation))
        / "metricsgui"
    )
