"""Where the parts of the matrix go, in the window and on a page, and how each is drawn."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from metricsgui.model.base.confusion import OUTCOMES
from metricsgui.text.language import _, say
from metricsgui.text.metrics import OUTCOME_NAMES, short_name
from metricsgui.view.panels.matrix_text import CLASSES, RATES, MatrixText, RateText
from metricsgui.view.style import painting, theme

# The edges of the grid on a page, as shares of the picture: names, two of cells, totals, rates.
_COLUMNS = (0, 0.18, 0.42, 0.66, 0.8, 1)
_ROWS = (0, 0.09, 0.18, 0.46, 0.74, 0.83, 1)  # under a caption
_LEFT_ALIGNED = ("positive_truth", "negative_truth")


class Places(NamedTuple):
    """By the keys of `MatrixText`."""

    cells: dict[str, QRectF]
    names: dict[str, QRectF]
    rates: dict[str, QRectF]
    labels: dict[str, QRectF]


class CellLook(NamedTuple):
    fill: str
    edge: str
    ink: str
    thickness: float = 1.5

    @staticmethod
    def of(outcome: str) -> "CellLook":
        colours = theme.current()
        return CellLook(colours.washes[outcome], colours.fills[outcome], colours.inks[outcome])


def in_a_column(size: QSize, em: int, with_intervals: bool, clinical: bool) -> Places:
    """For the window, which is short of width: each row is named above its cells."""
    gap, line, heading = round(em / 3), round(1.55 * em), round(1.25 * em)
    named = painting.width(short_name("specificity"), painting.small_type(em)) + 1
    margin = round(max(6.4 * em, 0.24 * size.width(), named))
    right = size.width() - margin
    wide = (right - 2 * gap) // 2
    top, lead = (heading + line, heading) if clinical else (heading, line)
    tall = (size.height() - top - 2 * lead - round((4.95 if with_intervals else 3.85) * em)) // 2
    foot = top + 2 * (lead + tall)
    xs, ys = (0, wide + gap), (top, top + lead + tall)
    below = foot + round(1.2 * em)
    # The total and the rate of each row, and of each column.
    of_rows = [
        (
            QRectF(right, y + (lead - heading) / 2, margin, heading),
            QRectF(right, y + lead, margin, tall),
        )
        for y in ys
    ]
    of_columns = [
        (QRectF(x, foot, wide, heading), QRectF(x, below, wide, size.height() - below)) for x in xs
    ]
    of_classes, of_results = (of_columns, of_rows) if clinical else (of_rows, of_columns)
    truth = round(painting.width(_("Truth:"), painting.small_type(em))) + 2
    places = Places({}, {}, {}, {})
    for index, outcome in enumerate(OUTCOMES):
        row, column = divmod(index, 2)[:: -1 if clinical else 1]
        places.cells[outcome] = QRectF(xs[column], ys[row] + lead, wide, tall)
    for index, (key, x, y) in enumerate(zip(CLASSES, xs, ys, strict=True)):
        places.labels[key], places.rates[RATES[index]] = of_classes[index]
        places.labels[f"called_{key}"], places.rates[RATES[2 + index]] = of_results[index]
        if clinical:
            places.labels[f"{key}_truth"] = QRectF(x + 6, 0, truth, heading)
            spare = 1.5 * em if index else gap  # the second, often “Not …”, may reach past its cell
            places.names[key] = QRectF(x, heading, wide + spare, line - 1)
            places.labels[f"tests_{key}"] = QRectF(0, y, 2 * wide + gap, heading)
        else:
            places.labels[f"{key}_truth"] = QRectF(0, y + 0.13 * em, truth, heading)
            places.names[key] = QRectF(truth, y, 2 * wide + gap - truth, line - 1)
            places.labels[f"tests_{key}"] = QRectF(x, 0, wide, heading)
    places.labels["row_totals"] = QRectF(right, top - heading, margin, heading)
    places.labels["all"] = QRectF(right, foot, margin, heading)
    return places


def on_a_page(box: QRectF, clinical: bool) -> Places:
    """Each class is named beside its row, or above its column."""

    def at(row: int, column: int) -> QRectF:
        if clinical:
            row, column = column + 1, row - 1
        left, right = (box.x() + box.width() * x for x in _COLUMNS[column : column + 2])
        top, bottom = (box.y() + box.height() * y for y in _ROWS[row : row + 2])
        return QRectF(left, top, right - left, bottom - top).adjusted(2, 2, -2, -2)

    return Places(
        cells={"tp": at(2, 1), "fn": at(2, 2), "fp": at(3, 1), "tn": at(3, 2)},
        names={"positive": at(2, 0), "negative": at(3, 0)},
        rates={"sensitivity": at(2, 4), "specificity": at(3, 4), "ppv": at(5, 1), "npv": at(5, 2)},
        labels={
            "truth": at(1, 0),
            "tests_positive": at(1, 1),
            "tests_negative": at(1, 2),
            "row_totals": at(1, 3),
            "positive": at(2, 3),
            "negative": at(3, 3),
            "column_totals": at(4, 0),
            "called_positive": at(4, 1),
            "called_negative": at(4, 2),
            "all": at(4, 3),
        },
    )


def draw_labels(
    painter: QPainter,
    boxes: Mapping[str, QRectF],
    labels: Mapping[str, str],
    em: int,
    least: float = 0.55,
) -> None:
    face, muted = painting.small_type(em), theme.current().muted
    for key, box in boxes.items():
        align = painting.LEFT if key in _LEFT_ALIGNED else painting.CENTRE
        painting.text(painter, box, labels[key], face, muted, align, least)


def name_height(em: int) -> int:
    """Of the outcome's name, at the foot of its cell."""
    return round(1.35 * em)


def draw_cell(painter: QPainter, box: QRectF, name: str, look: CellLook, em: int) -> None:
    """All but its count, which in the window is a text field's to draw."""
    painting.box(painter, box, look.fill, look.edge, 7, look.thickness)
    foot = box.adjusted(4, box.height() - name_height(em) - 4, -4, -4)
    painting.text(painter, foot, name, painting.small_type(em), look.ink, painting.CENTRE)


def draw_error_type(painter: QPainter, box: QRectF, outcome: str, look: CellLook, em: int) -> None:
    """At the head of the two cells that are mistakes."""
    if numeral := {"fp": "I", "fn": "II"}.get(outcome):
        face = painting.small_type(em)
        head = QRectF(box.x() + 4, box.y() + 2, box.width() - 8, name_height(em))
        roomy = painting.first_to_fit(face, head.width(), _("type {n} error", n="II"), "")
        words = _("type {n} error", n=numeral) if roomy else _("type {n}", n=numeral)
        painting.text(painter, head, words, face, look.ink, painting.CENTRE)


def draw_rate(painter: QPainter, box: QRectF, metric_id: str, rate: RateText, em: int) -> None:
    colours = theme.current()
    small = painting.small_type(em)
    large = painting.Type(round(1.2 * em), True)
    top = box.center().y() - (1.9 if rate.span else 1.3) * small.size
    line = QRectF(box.x(), top, box.width(), 1.25 * small.size)
    title = painting.first_to_fit(small, box.width(), rate.title, short_name(metric_id))
    painting.text(painter, line, title, small, colours.muted, painting.CENTRE)
    line = QRectF(box.x(), line.bottom(), box.width(), 1.2 * large.size)
    ink = colours.accent if rate.recommended else colours.ink
    painting.text(painter, line, rate.value, large, ink, painting.CENTRE, least=0.7)
    line = QRectF(box.x(), line.bottom(), box.width(), 1.2 * small.size)
    painting.text(painter, line, rate.span, small, colours.muted, painting.CENTRE, least=0.7)


def draw_matrix(painter: QPainter, box: QRectF, text: MatrixText, caption: str, em: int) -> None:
    """Whole, for a page."""
    colours, places = theme.current(), on_a_page(box, text.clinical)
    above = QRectF(box.x(), box.y() - 6, box.width(), places.labels["truth"].height())
    painting.text(painter, above, caption, painting.small_type(em), colours.muted)
    draw_labels(painter, places.labels, text.labels, em, least=0.3)
    bold = painting.Type(em, True)
    for key, place in places.names.items():
        write = painting.text if text.clinical else painting.paragraph  # a heading has one line
        write(painter, place, text.names[key], bold, colours.ink, painting.CENTRE)
    longest, room = max(text.counts.values(), key=len), places.cells["tp"].width() - 10
    large = painting.fitted(longest, painting.Type(round(1.9 * em), True), room, least=0.2)[1]
    for outcome, cell in places.cells.items():
        draw_cell(painter, cell, say(OUTCOME_NAMES[outcome]), CellLook.of(outcome), em)
        draw_error_type(painter, cell, outcome, CellLook.of(outcome), em)
        painting.text(painter, cell, text.counts[outcome], large, colours.ink, painting.CENTRE)
    for metric_id, place in places.rates.items():
        draw_rate(painter, place, metric_id, text.rates[metric_id], em)
