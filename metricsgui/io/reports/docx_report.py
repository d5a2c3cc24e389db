"""A report for Word: real headings and tables, in named styles that an editor can change."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Length, Pt, RGBColor

from metricsgui import __version__
from metricsgui.io.table_formats import numeric_columns, one_line, stacked
from metricsgui.model.evidence.dataset import Progress, counting, unwatched
from metricsgui.text.blocks import (
    Block,
    Caption,
    Code,
    FigureRow,
    PageEnd,
    Space,
    Table,
    Tree,
    WideTable,
    is_gloss,
    text_of,
)
from metricsgui.text.direction import bare

_PAPERS = {False: (21.0, 29.7), True: (21.59, 27.94)}  # A4 and Letter, in centimetres
_MARGIN, _PADDINGS = 1.9, (0.16, 0.08)  # beside a cell's text, in the usual type and the small
_LINE = 13  # points, to write on
_BESIDE = 0.1  # a picture
_KEPT_WHOLE = 16  # rows of a table that no page break parts
_NARROW = re.compile(r"[.,;:()/ \u00a0fijlrtI]")
_WIDE = re.compile("[<>≤≥≈−%★☆mMW]")
_SHORT_NAME = 1.3  # centimetres
_ARIAL = 0.86  # of what `_width` gives: the small type has no room to allow for another font
_BOLD = 1.2  # times as wide
_LONGEST_WORD = 3.5  # centimetres that a word may claim
# Each style's points, whether it is bold, and the points before and after it.
_STYLES = {
    "Normal": (9.5, False, 0, 5),
    "Title": (18, True, 0, 2),
    "Subtitle": (9, False, 0, 4),
    "Heading 1": (13, True, 14, 4),
    "Heading 2": (10.5, True, 7, 2),
    "Footer": (8, False, 0, 0),
    "Table Text": (9, False, 1.5, 1.5),
    "Table Text Small": (8, False, 1.5, 1.5),
    "Command": (9, False, 2, 6),
}


class Picture(NamedTuple):
    description: str
    png: bytes
    width: float  # in centimetres


def write(
    tree: Tree,
    pictures: Mapping[str, Picture],
    letter: bool = False,
    progress: Progress = unwatched,
) -> bytes:
    """`pictures` has every figure of the tree, by id."""
    writer = _Writer(tree, pictures, letter)
    writer.paragraph(tree.title, "Title")
    writer.paragraph(tree.byline, "Subtitle")
    for section in counting(tree.sections, progress):
        writer.paragraph(section.title, "Heading 1")
        for block in section.blocks:
            writer.block(block)
    output = io.BytesIO()
    writer.document.save(output)
    with zipfile.ZipFile(output, "a") as archive:  # by which an earlier output is known
        archive.comment = f"metricsgui {__version__}".encode()
    return output.getvalue()


def _plain(text: str) -> str:
    """Word shows the marks of direction as boxes."""
    return bare(one_line(text))


def _width(text: str, points: float) -> float:
    """In centimetres, and enough for the wide font that may stand in for Arial."""
    ems = 0.66 * len(text) - 0.3 * len(_NARROW.findall(text)) + 0.3 * len(_WIDE.findall(text))
    return points * 2.54 / 72 * ems


def _lines_of(table: Table, small: bool) -> list[list[list[str]]]:
    """Each cell's. Intervals in a row of their own join the values above: no rule parts them."""
    rows: list[list[list[str]]] = []
    for entries in (table.header, *table.rows):
        cells = [list(stacked(each)) if small else [text_of(each)] for each in entries]
        if rows and is_gloss(entries):
            for above, lines in zip(rows[-1], cells, strict=True):
                above += filter(None, lines)
        else:
            rows.append(cells)
    return rows


def _element(tag: str, *children: Any, **attributes: object) -> Any:
    made = OxmlElement(f"w:{tag}", {qn(f"w:{k}"): str(x) for k, x in attributes.items()})
    made.extend(children)
    return made


class _Writer:
    def __init__(self, tree: Tree, pictures: Mapping[str, Picture], letter: bool) -> None:
        self.document: Any = docx.Document()
        self._pictures = pictures
        self._last: Any = None  # paragraph
        self._caption: Any = None
        self._under_heading = 0  # paragraphs since the section's
        self._new_page = self._after_table = False
        width, height = _PAPERS[letter]
        self._room = width - 2 * _MARGIN
        page = self.document.sections[0]
        page.page_width, page.page_height = Cm(width), Cm(height)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(_MARGIN)
        page.footer_distance = Cm(1)
        self._set_styles(tree.language)
        self._set_footer(page.footer.paragraphs[0], _plain(tree.title)[:90])
        about = self.document.core_properties  # the template has its own author's
        about.title, about.language = _plain(tree.title)[:255], tree.language
        about.author, about.comments = "", f"metricsgui {__version__}"
        about.created = about.modified = datetime.now(UTC)

    def _set_styles(self, language: str) -> None:
        styles = self.document.styles
        for name, (size, bold, before, after) in _STYLES.items():
            known = name in styles
            style = styles[name] if known else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            for stock in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:tabs"):
                stock.getparent().remove(stock)
            style.font.name = "Courier New" if name == "Command" else "Arial"
            style.font.size, style.font.bold = Pt(size), bold
            style.font.color.rgb = RGBColor(0, 0, 0)
            style.element.rPr.append(_element("lang", val=language))
            form = style.paragraph_format
            form.space_before, form.space_after, form.line_spacing = Pt(before), Pt(after), 1.05
            form.widow_control = True
        self._style_ids = {name: styles[name].style_id for name in _STYLES}

    def _set_footer(self, line: Any, title: str) -> None:
        line.paragraph_format.tab_stops.add_tab_stop(Cm(self._room), WD_TAB_ALIGNMENT.RIGHT)
        line.add_run(f"{title}\t")
        line._p.append(_element("fldSimple", _element("r"), instr="PAGE"))

    def paragraph(self, text: str, style: str = "Normal") -> Any:
        made = self._last = self.document.add_paragraph(_plain(text))
        made._p.style = self._style_ids[style]  # by name, the library searches all the styles
        self._under_heading = 0 if style == "Heading 1" else self._under_heading + 1
        if self._new_page:
            made.paragraph_format.page_break_before = True
        if self._after_table and style == "Normal":
            made.paragraph_format.space_before = Pt(8)
        self._new_page = self._after_table = False
        return made

    def block(self, block: Block) -> None:
        match block:
            case str():
                self.paragraph(block)
            case Caption():
                self._caption = self.paragraph(block.text, "Heading 2")
            case Code():
                self.paragraph(block.text, "Command")
            case Table():
                self._keep_introduction()
                for part in self._parts(block):
                    self._table(part, isinstance(block, WideTable))
            case FigureRow():
                self._figures(block)
            case PageEnd():
                self._new_page = True
            case Space(lines):
                self._end_exercise(lines)

    def _end_exercise(self, lines: int) -> None:
        for line in self._caption._p.xpath("following-sibling::*/descendant-or-self::w:p"):
            line.get_or_add_pPr().keepNext_val = True
        self.paragraph("", "Table Text").paragraph_format.space_before = Pt(_LINE * lines)

    def _keep_introduction(self) -> None:
        if not self._after_table and self._last.text:
            self._last.paragraph_format.keep_with_next = True

    def _figures(self, row: FigureRow) -> None:
        if self._under_heading == 1:  # the section opens with its caption
            self._keep_introduction()
        pictures = [self._pictures[each] for each in row.ids]
        zoom = min(1, self._room / sum(each.width + _BESIDE for each in pictures))
        line = self.paragraph("")
        line.alignment = WD_ALIGN_PARAGRAPH.CENTER
        line.paragraph_format.line_spacing = 1
        for each in pictures:
            shape = line.add_run().add_picture(io.BytesIO(each.png), Cm(each.width * zoom))
            shape._inline.attrib.update({"distL": "0", "distR": "0"})  # LibreOffice adds 3 mm
            shape._inline.docPr.set("descr", _plain(each.description))

    def _needs(self, table: Table, small: bool) -> list[tuple[float, float]]:
        """For each column, the width that breaks no number, and the one that breaks nothing."""
        size = _ARIAL * _STYLES["Table Text Small"][0] if small else _STYLES["Table Text"][0]

        def widest(texts: Iterable[str]) -> float:
            return max((_width(text, size) for text in texts), default=0)

        needs = []
        for (title, *entries), numeric in zip(
            zip(table.header, *table.rows, strict=True), numeric_columns(table), strict=True
        ):
            lines = [line for e in entries for line in (stacked(e) if small else [text_of(e)])]
            word = widest(word for line in lines for word in line.split(" "))
            heading = _BOLD * widest(text_of(title).split(" "))
            least = max(min(max(word, heading), _LONGEST_WORD), numeric * widest(lines))
            most = max(least, widest(lines), _BOLD * widest([text_of(title)]))
            needs.append((least + 2 * _PADDINGS[small], most + 2 * _PADDINGS[small]))
        return needs

    def _parts(self, table: Table) -> list[Table]:
        """A table too wide for the page comes in parts, each with the first column."""
        if isinstance(table, WideTable):
            return [table]
        first, *others = (least for least, _most in self._needs(table, False))
        return table.in_parts(others, self._room - first)

    def _widths(self, table: Table, small: bool) -> list[Length]:
        needs = self._needs(table, small)
        least, most = (sum(each) for each in zip(*needs, strict=True))
        share = min(max((self._room - least) / (most - least), 0), 1) if most > least else 0
        widths = [low + share * (high - low) for low, high in needs]
        # If something must break, let it be a name and not a number.
        widths[0] = max(widths[0] - max(least - self._room, 0), min(widths[0], _SHORT_NAME))
        return [Cm(each * self._room / sum(widths)) for each in widths]

    def _table(self, table: Table, small: bool) -> None:
        if self._after_table:  # or Word would join the two
            self.paragraph("", "Table Text")
        made, widths = self.document.add_table(0, len(table.header)), self._widths(table, small)
        made.autofit = False
        for column, width in zip(made.columns, widths, strict=True):
            column.width = width
        rules = [_element(side, val="single", sz=8) for side in ("top", "bottom")]
        rules.append(_element("insideH", val="single", sz=2, color="BFBFBF"))
        margins = (_element(x, w=Cm(_PADDINGS[small]).twips, type="dxa") for x in ("left", "right"))
        layout = made._tbl.tblPr.find(qn("w:tblLayout"))  # the schema fixes their order
        layout.addprevious(_element("tblBorders", *rules))
        layout.addnext(_element("tblCellMar", *margins))
        rows, sides = _lines_of(table, small), numeric_columns(table)
        for index, lines in enumerate(rows):
            kept = index < len(rows) - 1 and (len(rows) <= _KEPT_WHOLE or index < 2)
            cells = (
                self._cell(*each, small, kept, heading=index == 0)
                for each in zip(lines, widths, sides, strict=True)
            )
            marks = [_element("cantSplit"), *([] if index else [_element("tblHeader")])]
            made._tbl.append(_element("tr", _element("trPr", *marks), *cells))
        self._after_table = True

    def _cell(
        self,
        lines: Sequence[str],
        width: Length,
        right: bool,
        small: bool,
        kept: bool,
        heading: bool,
    ) -> Any:
        """Built from elements: the library's own cells take minutes for a large table."""
        form = [_element("tcW", w=width.twips, type="dxa")]
        if heading:
            form.append(_element("tcBorders", _element("bottom", val="single", sz=6)))
            form.append(_element("vAlign", val="bottom"))
        style = [
            _element("pStyle", val=self._style_ids["Table Text Small" if small else "Table Text"])
        ]
        style += [_element("keepNext")] if kept else []
        style += [_element("jc", val="right")] if right else []
        run = _element("r", *([_element("rPr", _element("b"))] if heading else []))
        run.text = "\n".join(map(_plain, lines))
        return _element("tc", _element("tcPr", *form), _element("p", _element("pPr", *style), run))
