"""One simulated model's columns, to be written under any names."""

import csv
import io

import numpy as np

from metricsgui.text.evidence import notes

ROWS = 60
_RANDOM = np.random.default_rng(3)
TRUTH = (np.arange(ROWS) % 3 == 0) * 1
LOGITS = (_RANDOM.normal(size=ROWS) + 2.4 * TRUTH - 1.4).round(3)
RISK = (1 / (1 + np.exp(-LOGITS))).round(4)
CALLS = (RISK >= 0.5) * 1
SURE = np.maximum(RISK, 1 - RISK).round(4)
NOISE = _RANDOM.random(ROWS).round(3)


def table(columns):
    text = io.StringIO()
    csv.writer(text).writerows([columns, *zip(*columns.values(), strict=True)])
    return text.getvalue()


def said(scenario):
    return " ".join(notes(scenario))
