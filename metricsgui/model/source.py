"""Where the evidence came from, and what was done on the way."""

from dataclasses import dataclass

from metricsgui.model.base.messages import Notice


@dataclass(frozen=True)
class Source:
    title: str = ""  # a file's name without its folder, or an example's
    illustrative: bool = False  # made-up numbers
    rows_used: int | None = None
    rows_skipped: int = 0
    notes: tuple[Notice, ...] = ()
