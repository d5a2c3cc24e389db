import pytest

from tests.view.driving import click, click_tab
from tests.view.text_audit import settle


@pytest.fixture
def page(window):
    click_tab(window, "lessons")
    return window.page


@pytest.fixture
def practice(page):
    click(page.tabs.buttons[page.practice])
    settle()
    return page.practice
