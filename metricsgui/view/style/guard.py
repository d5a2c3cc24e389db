"""Keeps an unexpected error in a method that Qt calls from ending the process.

Python 3.11 makes an exception's object only when something catches it. PySide 6.12 reads that
object without making it, so an `IndexError` or a division by zero in an override would crash.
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
        except Exception:  # now it has its object
            raise

    return guarded


def _guard_overrides(ours: type) -> None:
    for name, method in list(vars(ours).items()):
        if isinstance(method, FunctionType) and _CALLED_BY_QT.fullmatch(name):
            setattr(ours, name, _guarded(method))


def install() -> None:
    """For every Qt class that is defined from now on."""
    if sys.version_info < (3, 12):
        QObject.__init_subclass__ = classmethod(_guard_overrides)  # type: ignore[assignment,method-assign]
