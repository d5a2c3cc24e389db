"""Draws the icon's SVG as the PNG that the window and the bundle use. Run it after a change."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

DRAWING = Path(__file__).resolve().parent.parent / "resources" / "icons" / "metricsgui.svg"


def main() -> None:
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(DRAWING)).render(painter)
    image.save(str(DRAWING.with_suffix(".png")))


if __name__ == "__main__":
    main()
