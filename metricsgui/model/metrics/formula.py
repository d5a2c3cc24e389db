"""Formulas as trees: one declaration is computed, displayed, and tells which cells it uses."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from metricsgui.model.base.confusion import OUTCOMES, Floats, floats

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "root": np.sqrt,
    "square": np.square,
}


class Term:
    """`kind` is an operation, "number", "symbol" (an input) or "name" (short for its part)."""

    def __init__(self, kind: str, *parts: Term | int, label: str = "") -> None:
        self.kind = kind
        self.label = label
        self.parts: tuple[Term, ...] = tuple(
            part if isinstance(part, Term) else Term("number", label=str(part)) for part in parts
        )
        # An input that bears a short name, such as "se", overrides that name's definition.
        self.evaluate = self._as_a_function()

    def _as_a_function(self) -> Callable[[Mapping[str, Any]], Floats]:
        """Made once, since a step of a drag works out hundreds of formulas."""
        label = self.label
        if self.kind == "symbol":
            return operator.itemgetter(label)
        if self.kind == "number":
            number = floats(float(label))
            return lambda _inputs: number
        first, last = self.parts[0].evaluate, self.parts[-1].evaluate
        if self.kind == "name":
            return lambda inputs: inputs[label] if label in inputs else first(inputs)
        operation = _OPERATIONS[self.kind]
        if len(self.parts) == 1:
            return lambda inputs: operation(first(inputs))
        return lambda inputs: operation(first(inputs), last(inputs))

    def shown(self) -> dict[str, Term]:
        """The symbols and short names that a reader sees."""
        if self.kind in ("symbol", "name"):
            return {self.label: self}
        return {label: term for part in self.parts for label, term in part.shown().items()}

    def symbols(self) -> frozenset[str]:
        if self.kind == "symbol":
            return frozenset([self.label])
        return frozenset().union(*(part.symbols() for part in self.parts))

    def cells(self) -> tuple[frozenset[str], frozenset[str]]:
        """The cells above a fraction bar, and those below one."""
        if self.kind == "symbol":
            return self.symbols().intersection(OUTCOMES), frozenset()
        if self.kind == "/":
            above, below = self.parts[0].cells()
            return above, below | self.parts[1].symbols().intersection(OUTCOMES)
        found = [part.cells() for part in self.parts]
        nothing: frozenset[str] = frozenset()
        return nothing.union(*(f[0] for f in found)), nothing.union(*(f[1] for f in found))

    def __add__(self, other: Term | int) -> Term:
        return Term("+", self, other)

    def __radd__(self, other: int) -> Term:
        return Term("+", other, self)

    def __sub__(self, other: Term | int) -> Term:
        return Term("-", self, other)

    def __rsub__(self, other: int) -> Term:
        return Term("-", other, self)

    def __mul__(self, other: Term) -> Term:
        return Term("*", self, other)

    def __rmul__(self, other: int) -> Term:
        return Term("*", other, self)

    def __truediv__(self, other: Term | int) -> Term:
        return Term("/", self, other)


def symbol(label: str) -> Term:
    return Term("symbol", label=label)


def named(label: str, term: Term) -> Term:
    return Term("name", term, label=label)


def root(term: Term) -> Term:
    return Term("root", term)


def square(term: Term) -> Term:
    return Term("square", term)
