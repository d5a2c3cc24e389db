"""OpenDocument, where one element can stand for any number of rows or cells."""

from collections.abc import Callable
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZipFile

from metricsgui.io.tables.opening.extents.extent import Extent

CONTENT = "content.xml"
_BLOCK = 1 << 20
_CELLS = ("table:table-cell", "table:covered-table-cell")
_HIDING = ("filter", "collapse")
_VALUES = frozenset(
    ["table:formula", "office:value", "office:value-type"]
    + [f"office:{kind}-value" for kind in ("string", "date", "time", "boolean")]
)


class Sheets:
    """Their extents, and where their rows are in the XML."""

    def __init__(self, archive: ZipFile, tell: Callable[[], None]) -> None:
        self._archive = archive
        self.extents: dict[str, Extent] = {}
        self._hollow: list[tuple[int, int]] = []
        self._extent = Extent()
        self._depth = self._row = self._column = self._first_row_at = 0
        self._hidden = 0  # the rows that this element hides, until one of its values is met
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        with archive.open(CONTENT) as part:
            while block := part.read(_BLOCK):
                tell()
                self._parser.Parse(block)
        self._parser.Parse(b"", True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _CELLS:
            self._column += abs(int(attributes.get("table:number-columns-repeated", 1)))
            if not _VALUES.isdisjoint(attributes):
                self._extent.add(self._row, self._column)
                self._extent.hidden, self._hidden = self._extent.hidden + self._hidden, 0
        elif tag == "table:table-row":
            rows = abs(int(attributes.get("table:number-rows-repeated", 1)))
            self._row, self._column = self._row + rows, 0
            self._hidden = rows if attributes.get("table:visibility") in _HIDING else 0
        elif tag == "table:table":
            self._depth += 1
            if self._depth == 1:
                self._extent = self.extents[attributes.get("table:name", "")] = Extent()
                self._row = self._first_row_at = 0
                return
        if not self._first_row_at:
            self._first_row_at = self._parser.CurrentByteIndex

    def _end(self, tag: str) -> None:
        if tag == "table:table":
            self._depth -= 1
            if not self._depth and self._extent.is_hollow:
                self._hollow.append((self._first_row_at, self._parser.CurrentByteIndex))

    def without_the_hollow(self) -> bytes | None:
        """The workbook with those sheets emptied, if it has any."""
        if not self._hollow:
            return None
        content = bytearray(self._archive.read(CONTENT))
        for start, end in reversed(self._hollow):
            del content[start:end]
        packed = BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as copy:
            for name in ("mimetype", "META-INF/manifest.xml"):
                copy.writestr(name, self._archive.read(name))
            copy.writestr(CONTENT, content)
        return packed.getvalue()
