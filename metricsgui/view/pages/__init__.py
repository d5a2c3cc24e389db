"""What can fill the centre of the window. Each page is imported when first shown."""

from importlib import import_module

from metricsgui.model.base.messages import Phrase
from metricsgui.view.panel import Panel
from metricsgui.view.state.store import Store

TABS = {
    "explore": Phrase("Explore"),
    "classes": Phrase("Classes"),
    "compare": Phrase("Compare"),
    "decide": Phrase("Decide"),
    "lab": Phrase("Metric lab"),
    "lessons": Phrase("Lessons"),
}


def make_page(page_id: str, store: Store) -> Panel:
    """By the ids in `model.layout.PAGES`: "decide" is `DecidePage` in `decide/page.py`."""
    module = import_module(f"{__name__}.{page_id}.page")
    page: Panel = getattr(module, f"{page_id.title()}Page")(store)
    page.setObjectName(f"{page_id}_page")
    return page
