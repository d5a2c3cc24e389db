import pytest

from metricsgui.io.tables.opening.formats import open_table
from metricsgui.io.tables.request import Request
from metricsgui.model.evidence.dataset import unwatched


@pytest.fixture
def opened(tmp_path):
    """The open table of some bytes or text. Its file's name says nothing of its format."""

    def open_(content, **request):
        path = tmp_path / "table"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return open_table(path, Request(**request), unwatched)

    return open_


@pytest.fixture
def rows_of():
    def rows(table):
        columns = table.fetch("SELECT coalesce(COLUMNS(*)::VARCHAR, '') FROM rows()", unwatched)
        return [list(row) for row in zip(*columns, strict=True)]

    return rows


@pytest.fixture
def said():
    return lambda table: " ".join(note.template.format(**note.values) for note in table.notes)
