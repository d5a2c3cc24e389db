import pytest

from metricsgui.io.tables.load import load_scenario
from metricsgui.io.tables.request import Request


@pytest.fixture
def load(tmp_path):
    def loaded(content, name="a.csv", **request):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_scenario(path, Request(**request))

    return loaded
