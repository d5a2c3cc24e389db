"""What each column is for: all that reading the rows needs to know of them."""

from dataclasses import dataclass

from metricsgui.model.base.messages import Notice


@dataclass(frozen=True)
class Roles:
    """Columns by index."""

    truth: int | None = None
    scores: tuple[int, ...] = ()  # numbers, grades, or a list of numbers in each cell
    predicted: tuple[int, ...] = ()
    count: int | None = None
    weight: int | None = None
    models: int | None = None  # in a long table, the name of each row's model
    case_id: int | None = None  # in a long table, what tells that two rows are of one case
    notes: tuple[Notice, ...] = ()  # on how they were found

    @property
    def used(self) -> list[int]:
        others = self.count, self.weight, self.models, self.case_id
        return [c for c in (self.truth, *self.predicted, *self.scores, *others) if c is not None]
