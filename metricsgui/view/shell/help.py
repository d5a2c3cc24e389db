"""The manual, read from the shipped Markdown files."""

import re

from PySide6.QtCore import QByteArray, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QShowEvent, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from metricsgui import __version__
from metricsgui.model.base.messages import Phrase
from metricsgui.paths import DOCS
from metricsgui.view.shell import screens
from metricsgui.view.shell.help_pages import CONTENTS, page_in_view, translated
from metricsgui.view.state.store import Store
from metricsgui.view.style import painting
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.labels import caption
from metricsgui.view.widgets.layouts import column, row

_PICTURE_WIDTH = 760


def show_manual(window: QWidget, store: Store) -> None:
    if not isinstance(window, HelpDialog):
        HelpDialog(window, page_in_view(window, store)).show()


def anchor_of(heading: str) -> str:
    """As links in Markdown name a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        found = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not isinstance(
            found, QByteArray
        ):
            return found
        picture = QImage.fromData(found)
        picture = picture.scaledToWidth(
            2 * _PICTURE_WIDTH, Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(2)
        return picture

    def wrap_code(self) -> None:
        """Or one long command would make the whole page scroll sideways."""
        everything, wrapping = QTextCursor(self.document()), QTextBlockFormat()
        everything.select(QTextCursor.SelectionType.Document)
        wrapping.setNonBreakableLines(False)
        everything.mergeBlockFormat(wrapping)


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget, page: str = CONTENTS) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        worded(self, windowTitle=Phrase("Manual"))
        self.browser = _Browser(openLinks=False)
        worded(self.browser, accessibleName=Phrase("Manual"))
        font = self.browser.font()
        # Markdown takes its spacing from the size in points.
        font.setPointSizeF((painting.em(self) + 1) * 72 / self.logicalDpiY())
        self.browser.setFont(font)
        self.browser.document().setDocumentMargin(18)
        self.browser.sourceChanged.connect(self.browser.wrap_code)
        self.browser.anchorClicked.connect(self.follow)
        back = Button(Phrase("Back"), self.browser.backward)
        home = Button(Phrase("Contents"), lambda: self.follow(QUrl(CONTENTS)))
        version = caption(f"metricsgui {__version__}")
        self.setLayout(column(row(back, home, None, version), self.browser, margin=8))
        screens.fit(self, QSize(_PICTURE_WIDTH + 90, 660))
        self._first = QUrl(translated(page))
        self.follow(self._first)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():  # only now is the text laid out
            self._scroll_to(self._first.fragment())

    def _scroll_to(self, anchor: str) -> None:
        """Qt gives Markdown's headings no anchors."""
        document = self.browser.document()
        block = document.begin()
        while anchor and block.isValid():
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == anchor:
                top = document.documentLayout().blockBoundingRect(block).top()
                document.size()  # which lays out the rest, and so sets the bar's range
                self.browser.verticalScrollBar().setValue(round(top))
                return
            block = block.next()

    def follow(self, link: QUrl) -> None:
        """Only the manual's own pages open: the app never uses the network."""
        page = DOCS / (link.fileName() or self.browser.source().fileName())
        if link.scheme() in ("", "file") and page.suffix == ".md" and page.is_file():
            self.browser.setSource(QUrl.fromLocalFile(str(page)))
            self._scroll_to(link.fragment())
