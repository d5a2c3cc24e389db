"""What a table leaves open. The command line stops at it, and the window asks it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from metricsgui.model.base.messages import InputError, Notice


class Reply(NamedTuple):
    words: Notice
    changes: Mapping[str, Any]  # the fields of the `Request` that say so

    @staticmethod
    def named(name: str, **changes: Any) -> "Reply":
        """Its words are only that name, of a column or a class."""
        return Reply(Notice("“{name}”", {"name": name}), changes)


class Question(InputError):
    """Its message names the options that settle it. `asking` has none, for the window."""

    def __init__(
        self, template: str, asking: Notice, replies: Sequence[Reply], **values: object
    ) -> None:
        super().__init__(template, **values)
        self.asking, self.replies = asking, tuple(replies)
