"""What was left out of a table comes back from a document."""

from dataclasses import replace

from metricsgui.io import document
from metricsgui.model.layout import Layout
from metricsgui.model.source import LeftOut, Lopsided, Reason, Source
from tests.sharing.samples import MARKUP, scored

UNTIDY = Source(
    rows_filtered=3,
    left_out=(
        LeftOut(Reason.NO_TRUTH, "", None, 1, 1, 1.0),
        LeftOut(Reason.INVALID, MARKUP, "a", 2, 4, 1.5),
    ),
    lopsided=(Lopsided("", "a", 4, 5, 0, 9, 0.01),),
)


def test_the_counts_are_saved(tmp_path):
    document.save(tmp_path / "a.mgui", replace(scored(), source=UNTIDY), Layout())
    source = document.load(tmp_path / "a.mgui")[0].source
    assert source == UNTIDY
    assert source.left_out[1].reason is Reason.INVALID
