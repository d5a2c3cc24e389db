"""Keeps an unexpected error in a method that Qt calls from ending the process.

PySide 6.12 keeps such an error until Qt returns, and may overflow the stack if a slot is called
meanwhile, so a handler reports its own. One that owes Qt a value raises it, but catches it first:
Python 3.11 makes an exception's object only then, and PySide reads it without making it.
"""

import re
import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject

# No slot is among them, since PySide counts a slot's arguments.
_CALLED_BY_QT = re.compile(r"event(Filter)?|paint(Section)?|data|[a-z]\w*(Event|Data|Hint)")


def _guarded(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def guarded(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception:
            if method.__annotations__.get("return") not in (None, "None"):
                raise
            sys.excepthook(*sys.exc_info())

    return guarded


def _guard_overrides(ours: type) -> None:
    for name, method in list(vars(ours).items()):
        if isinstance(method, FunctionType) and _CALLED_BY_QT.fullmatch(name):
            setattr(ours, name, _guarded(method))


def install() -> None:
    """For every Qt class that is defined from now on."""
    QObject.__init_subclass__ = classmethod(_guard_overrides)  # type: ignore[assignment,method-assign]
