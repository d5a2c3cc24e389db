"""What reading a table gives: its usable rows, and the predictions made for them."""

from dataclasses import dataclass, field

from metricsgui.model import Source
from metricsgui.model.base.confusion import Floats
from metricsgui.model.evidence.dataset import Codes, Dataset, Mask


@dataclass(frozen=True, eq=False)
class Rows:
    source: Source
    dataset: Dataset
    sizes: Floats  # the cases of each class
    predicted: Codes | None = None
    calls: Mask | None = None  # predictions that say only positive or negative
    predicted_name: str = ""
    scores: dict[str, Floats] = field(default_factory=dict)
    is_matrix: bool = False  # its rows are a matrix's cells, which have no numbers to look up
    could_merge: bool = False  # some labels differ only in spelling
    merged: bool = False

    @property
    def classes(self) -> tuple[str, ...]:
        return self.dataset.classes
