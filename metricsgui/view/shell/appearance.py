"""The user's choice of language and theme, shown at once and remembered."""

from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store
from metricsgui.view.style import theme


def choose_language(store: Store, code: str) -> None:
    preferences.remember("language", code)
    store.set_language(code)


def choose_theme(store: Store, name: str) -> None:
    """One of "system", "light" and "dark"."""
    preferences.remember("theme", name)
    store.set_theme(preferred_theme())


def toggle_dark(store: Store) -> None:
    choose_theme(store, "light" if theme.current() is theme.DARK else "dark")


def preferred_theme() -> theme.Theme:
    return theme.DARK if preferences.dark() else theme.LIGHT
