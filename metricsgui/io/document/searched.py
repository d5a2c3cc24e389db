"""The columns of a search for weak spots, in a document: as their groups, not their values."""

from typing import Any

from metricsgui.io.document import codecs
from metricsgui.io.document.codecs import (
    FLAG,
    NUMBER,
    TEXT,
    Shelf,
    optional,
    record,
    require,
    several,
)
from metricsgui.model import Scenario
from metricsgui.model.errors import columns
from metricsgui.model.errors.columns import MAX_VALUES
from metricsgui.model.scenario import MAX_SEARCH_COLUMNS
from metricsgui.model.studies.groups.binning import Grouping, Kind, Ranges

_GROUPING = record(
    Grouping,
    names=several(TEXT, MAX_VALUES, least=1),
    codes=codecs.array("u1"),
    kind=codecs.member(Kind),
    ordered=codecs.whole(0, MAX_VALUES),
    ranges=optional(record(Ranges, edges=several(NUMBER, MAX_VALUES), whole=FLAG, mark=TEXT)),
    predicts=FLAG,
)
_GROUPINGS = codecs.mapping(str, optional(_GROUPING), MAX_SEARCH_COLUMNS)


def write(scenario: Scenario, shelf: Shelf) -> Any:
    """Nothing, unless the search is on. It never reads the table, which may have changed."""
    rows = scenario.test.rows
    known = columns.known(rows.dataset) if rows and scenario.weak_spots else {}
    names = scenario.search_columns or (columns.on_offer(rows.dataset) if rows else ())
    return _GROUPINGS.write({name: known[name] for name in names if name in known}, shelf)


def read(stored: Any, scenario: Scenario, shelf: Shelf) -> None:
    for name, grouping in _GROUPINGS.read(stored, shelf).items():
        rows = scenario.test.rows
        require(rows is not None)
        assert rows is not None
        if grouping:
            names, codes, _kind, ordered, ranges, _predicts = grouping
            require(len(codes) == len(rows.dataset))
            require(max(int(codes.max()) + 1, ordered) <= len(names))
            require(ranges is None or len(ranges.edges) + 1 == ordered)
        columns.known(rows.dataset)[name] = grouping
