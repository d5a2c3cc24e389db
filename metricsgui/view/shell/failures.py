"""An unexpected exception is logged and shown, and the app goes on."""

import contextlib
import traceback
from datetime import datetime
from types import TracebackType

from metricsgui import __version__
from metricsgui.model import InputError
from metricsgui.text.language import _
from metricsgui.view.state import preferences
from metricsgui.view.state.store import Store

_MAX_LOG_BYTES = 1_000_000


class FailureReporter:
    """For `sys.excepthook`, which Qt calls with whatever a slot or an event handler raises."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._last = ""

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, InputError):
            self._store.refuse(error)
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        log = preferences.data_folder() / "errors.log"
        if details != self._last:  # a fault in painting would otherwise fill the disk
            self._last = details
            traceback.print_exception(kind, error, trace)
            with contextlib.suppress(OSError):
                log.parent.mkdir(parents=True, exist_ok=True)
                full = log.exists() and log.stat().st_size > _MAX_LOG_BYTES
                with log.open("w" if full else "a", encoding="utf-8") as file:
                    file.write(
                        f"{datetime.now():%Y-%m-%d %H:%M:%S} metricsgui {__version__}\n{details}\n"
                    )
        message = _(
            "Something went wrong ({error}). Your work is still here. The details are in {log}",
            error=f"{kind.__name__}: {error}"[:200],
            log=str(log),
        )
        self._store.warn(message)
