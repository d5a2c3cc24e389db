"""The first screen shows the whole of the advice."""

import sys

import pytest

from tests.view.text_audit import settle


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' fonts wrap differently")
@pytest.mark.parametrize("code", ["en", "es"])
def test_the_opening_screen_shows_every_rival_without_scrolling(window, code):
    window.store.set_language(code)
    settle()
    last = [each for each in window.advice.rivals.headings if each.isVisible()][-1]
    assert last.visibleRegion().boundingRect().height() == last.height()
