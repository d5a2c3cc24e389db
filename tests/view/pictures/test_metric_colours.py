from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QColor

from metricsgui.model.teaching import lab
from metricsgui.view.style.metric_colours import colour_of
from tests.view.driving import THEMES

# On linear RGB: usual sight, and no red, green or blue cones (Machado and others, 2009).
SIGHTS = (
    np.eye(3),
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
)
TO_XYZ = np.array(
    [[0.434, 0.376, 0.19], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]
)  # over white


def cielab(colour, sight):
    rgb = np.array(QColor(colour).getRgbF()[:3])
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    xyz = TO_XYZ @ (sight @ linear).clip(0, 1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("name", THEMES)
def test_the_colours_stay_apart_for_colour_blind_readers(name):
    for first, second in combinations(THEMES[name].metrics, 2):
        for sight in map(np.array, SIGHTS):
            assert np.linalg.norm(cielab(first, sight) - cielab(second, sight)) > 15


def test_metrics_that_are_usually_together_differ_in_colour():
    rates = ("sensitivity", "specificity", "ppv", "npv", "accuracy", "f1")
    for together in (rates, *lab.FAMILIES.values()):
        assert len(set(map(colour_of, together))) == len(together)
