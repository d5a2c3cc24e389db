"""Names of 20,000 characters, in a document and in a sentence."""

import numpy as np

from metricsgui.io import document
from metricsgui.model.editing.classes import scenario_of
from metricsgui.model.evidence.multiclass import Multiclass
from metricsgui.model.layout import Layout
from metricsgui.text.language import _

LONG = "W" * 20_000


def test_classes_that_differ_only_at_their_end_open_again(tmp_path):
    counts, path = np.arange(9).reshape(3, 3), tmp_path / "long.mgui"
    scenario = scenario_of(Multiclass(tuple(LONG + end for end in "abc"), counts, 1))
    seen = []
    for _time in range(2):
        document.save(path, scenario, Layout())
        scenario = document.load(path)[0]
        seen.append(scenario.multiclass.classes)
    assert seen[0] == seen[1] and scenario.positive == seen[0][1]
    assert (scenario.multiclass.counts == counts).all()


def test_a_sentence_shortens_such_a_name():
    assert _("Cases of “{name}”", name=LONG) == f"Cases of “{LONG[:60]}…”"
