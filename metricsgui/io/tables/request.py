"""What the user has said about a table of predictions. Importing this costs nothing."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Request:
    """Columns are given by name. What is left out is found from the table, when it is plain."""

    truth: str | None = None
    scores: tuple[str, ...] = ()
    predicted: str | None = None
    count: str | None = None
    positive: str | None = None
    lower_is_positive: bool = False
    sheet: str | None = None
    keep_case: bool = False  # never merge labels that differ in case or spelling
