"""Where the evidence came from, and what was done on the way."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from metricsgui.model.base.messages import Notice, Phrase
from metricsgui.model.evidence.dataset import Origin

PREVIOUS_RUN = Notice("“{name}” is the run before the table was reloaded.")


class Reason(IntEnum):
    """Why a row is left out."""

    TOTALS = 1
    NO_TRUTH = 2
    INVALID_TRUTH = 3
    IGNORED = 4
    NO_COUNT = 5
    NO_WEIGHT = 6  # or a weight of 0
    NO_MODEL = 7
    MISSING = 8
    INVALID = 9  # the test gave neither answer
    UNREADABLE = 10

    @property
    def id(self) -> str:
        return self.name.lower()


class LeftOut(NamedTuple):
    """The rows of one class that were left out for one reason."""

    reason: Reason
    test: str  # the one that lacks them; empty when all do
    truth: str | None  # None when it is not known
    rows: int
    cases: int  # more than the rows, where they have counts
    mass: float  # what they would add to a cell: their cases, weighted


class Lopsided(NamedTuple):
    """A class that lost more of its cases than chance explains."""

    test: str  # empty for all
    truth: str
    lost: int
    cases: int
    others_lost: int
    others: int
    p: float


@dataclass(frozen=True)
class Source:
    title: str = ""  # a file's name without its folder, or an example's
    illustrative: bool = False  # made-up numbers
    rows_used: int | None = None  # by at least one test
    rows_skipped: int = 0
    notes: tuple[Notice, ...] = ()
    rows_filtered: int = 0  # not wanted, so neither used nor skipped
    left_out: tuple[LeftOut, ...] = ()
    lopsided: tuple[Lopsided, ...] = ()
    # The way back to a matrix's file, since it has no rows to lead there. It is never saved.
    origin: Origin | None = field(default=None, compare=False, repr=False)

    def skipped_by(self, test: str) -> int:
        """A row that no test has is both skipped and among each test's own, and counts once."""
        lacking = sum(each.rows for each in self.left_out if each.test in ("", test))
        return max(self.rows_skipped, lacking)

    def noted(self, blank: str) -> str:
        """What the notes say of the "truth" column, the "predictions" or the "filters"."""
        wanted = "predictions" if blank == "truth" else blank  # a warning has a truth of its own
        return next((str(note.values[blank]) for note in self.notes if wanted in note.values), "")


SCALED = Source(
    Phrase("Scaled counts"),
    illustrative=True,
    notes=(
        Notice(
            "These counts were scaled to a population and then edited. They are not a real "
            "sample, so they have no intervals."
        ),
    ),
)
