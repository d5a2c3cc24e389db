"""Colours and fonts. Widgets read them as they paint, so a change needs only a repaint."""

from dataclasses import dataclass, replace
from functools import cache

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

BASE_SIZE = 13  # pixels


@dataclass(frozen=True, eq=False)
class Theme:
    window: str
    card: str
    line: str
    grid: str
    ink: str
    muted: str
    accent: str  # the recommended metric, and what can be clicked
    accent_wash: str
    danger: str
    caution_wash: str
    fills: dict[str, str]  # by outcome; from Okabe and Ito's palette for colour-blind readers
    washes: dict[str, str]  # by outcome, behind text
    inks: dict[str, str]  # by outcome, as text
    series: tuple[str, ...]  # for tests and groups; fit for text too
    metrics: tuple[str, ...]  # see `metric_colours`; fit for text, and apart for the colour-blind


LIGHT = Theme(
    window="#f2f4f7",
    card="#ffffff",
    line="#d5dae3",
    grid="#edf0f4",
    ink="#1a2130",
    muted="#556073",
    accent="#5b3fc4",
    accent_wash="#f1edfc",
    danger="#b3261e",
    caution_wash="#fdecea",
    fills={"tp": "#1f83bd", "fn": "#d55e00", "fp": "#e6a817", "tn": "#9aa8b8"},
    washes={"tp": "#dcecf6", "fn": "#fae5d6", "fp": "#fcf1d6", "tn": "#edf0f4"},
    inks={"tp": "#005d94", "fn": "#a04100", "fp": "#7a5600", "tn": "#4b5768"},
    series=("#00775a", "#b02e7a", "#3d4a5e", "#1a5fd0", "#85501f", "#5c6b00"),
    metrics=("#222a38", "#1548cb", "#0b846a", "#9c2f87", "#b85300", "#5a3a10"),
)
DARK = Theme(
    window="#12151c",
    card="#1c212b",
    line="#3a4252",
    grid="#272d3a",
    ink="#eceff5",
    muted="#a7b0c0",
    accent="#b5a3ff",
    accent_wash="#2b2748",
    danger="#ff9d94",
    caution_wash="#402527",
    fills={"tp": "#3d9fd9", "fn": "#e8752a", "fp": "#e9b532", "tn": "#748296"},
    washes={"tp": "#193246", "fn": "#402a1d", "fp": "#39321b", "tn": "#2a313e"},
    inks={"tp": "#7cc6f2", "fn": "#ffa66b", "fp": "#f2c95c", "tn": "#b9c4d3"},
    series=("#4fd1a5", "#f590c7", "#c5cedd", "#7fb0ff", "#dcae80", "#bccb55"),
    metrics=("#e4ebf4", "#5f96ff", "#3ed5a1", "#e377bd", "#ff7831", "#e8d47d"),
)
PROJECTOR = replace(
    LIGHT,
    window="#ffffff",
    line="#8c95a5",
    grid="#dfe3ea",
    ink="#000000",
    muted="#363e4d",
    accent="#4425b0",
    danger="#8f1610",
    inks={"tp": "#004670", "fn": "#762f00", "fp": "#5c4000", "tn": "#39424f"},
    series=("#005c45", "#8f1a5f", "#2b3545", "#1040c0", "#6b3d12", "#475200"),
    metrics=("#1a1a1a", "#1040c0", "#006453", "#951a75", "#b30012", "#3d5c10"),
)

_current = LIGHT


def current() -> Theme:
    return _current


def use(theme: Theme) -> None:
    """For painted widgets only. `Store.set_theme` also recolours Qt's own and redraws."""
    global _current
    _current = theme


@cache
def colour(name: str) -> QColor:
    return QColor(name)


def blend(name: str, share: float) -> str:
    """That share of a colour over the card's."""
    over, under = ((c.red(), c.green(), c.blue()) for c in (colour(name), colour(_current.card)))
    mixed = (round(a * share + b * (1 - share)) for a, b in zip(over, under, strict=True))
    return QColor(*mixed).name()


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    found = QFont(QApplication.font())
    found.setPixelSize(max(1, pixels))
    found.setBold(bold)
    return found


def apply_palette() -> None:
    """Recolour Qt's own widgets."""
    found = palette(_current)
    QApplication.setPalette(found)
    QToolTip.setPalette(found)
    if _current is DARK:  # where Fusion's outlines vanish
        found.setColor(QPalette.ColorRole.Base, colour(DARK.line))
    for kind in ("QRadioButton", "QCheckBox"):
        QApplication.setPalette(found, kind)  # type: ignore[arg-type]  # the stub wants bytes


def palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    found = QPalette(colour(theme.card), colour(theme.window))
    for name, roles in (
        (theme.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (theme.card, (role.Base, role.HighlightedText, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        (theme.danger, (role.BrightText,)),
        (theme.line, (role.Mid,)),
    ):
        for each in roles:
            found.setColor(each, colour(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        found.setColor(QPalette.ColorGroup.Disabled, each, colour(theme.muted))
    return found
