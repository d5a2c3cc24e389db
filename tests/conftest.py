import os

import pytest
from hypothesis import settings

from metricsgui.text.language import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english():
    set_language("en")
    yield
    set_language("en")
