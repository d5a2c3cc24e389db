"""The advice in words, with the user's own numbers and class names.

Each clause is said only under a condition, which `tests/advice/clauses.py` states and checks.
"""

from metricsgui.text.advice.naming import mirrored, side, title, titled, working
from metricsgui.text.advice.questions import (
    PRACTICE,
    PRIORITIES,
    QUESTIONS,
    USES,
    assumption,
)
from metricsgui.text.advice.reasons import of_the_target, passed_over, reading, why
from metricsgui.text.advice.warnings import caution, cautions, warning

__all__ = [
    "PRACTICE",
    "PRIORITIES",
    "QUESTIONS",
    "USES",
    "assumption",
    "caution",
    "cautions",
    "mirrored",
    "of_the_target",
    "passed_over",
    "reading",
    "side",
    "title",
    "titled",
    "warning",
    "why",
    "working",
]
