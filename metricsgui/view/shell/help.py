"""The manual, read from the shipped Markdown files."""

from PySide6.QtCore import QByteArray, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from metricsgui import __version__
from metricsgui.model.base.messages import Phrase
from metricsgui.paths import DOCS
from metricsgui.text.language import language
from metricsgui.view.shell import screens
from metricsgui.view.style import painting
from metricsgui.view.style.wording import worded
from metricsgui.view.widgets.buttons import Button
from metricsgui.view.widgets.labels import caption
from metricsgui.view.widgets.layouts import column, row

_FIRST_PAGES = {"en": "README.md", "es": "inicio-rapido.md"}
_PICTURE_WIDTH = 760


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


class HelpDialog(QDialog):
    def __init__(self, parent: QWidget, page: str = "") -> None:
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
        self.browser.anchorClicked.connect(self.follow)
        back = Button(Phrase("Back"), self.browser.backward)
        home = Button(Phrase("Contents"), lambda: self.follow(QUrl(_FIRST_PAGES["en"])))
        version = caption(f"metricsgui {__version__}")
        self.setLayout(column(row(back, home, None, version), self.browser, margin=8))
        screens.fit(self, QSize(_PICTURE_WIDTH + 90, 660))
        self.follow(QUrl(page or _FIRST_PAGES[language()]))

    def follow(self, link: QUrl) -> None:
        """Only the manual's own pages open: the app never uses the network."""
        page = DOCS / link.fileName()
        if link.scheme() in ("", "file") and page.suffix == ".md" and page.is_file():
            self.browser.setSource(QUrl.fromLocalFile(str(page)))
