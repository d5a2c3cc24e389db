"""Simulated tables of every kind, with the options that open each without a question."""

from functools import partial

import numpy as np

from metricsgui.io.options import Options
from metricsgui.io.tables.request import Request

_ROWS, _BOTH, _GRADES = 300, ("a", "b"), ("low", "unclear", "high")


def write_tables(folder, seed=0):
    """Another seed is another run of the same models on the same people."""
    people, draw = np.random.default_rng(0), np.random.default_rng(seed + 1)
    truth = (people.random(_ROWS) < 0.3).astype(int)
    about = {
        "id": np.arange(_ROWS),
        "site": people.choice(
            ["north", "south", "<b>east", "=1+1"], _ROWS, p=[0.5, 0.3, 0.19, 0.01]
        ),
        "age": people.integers(18, 90, _ROWS),
        "seen": np.datetime64("2024-01-01") + people.integers(0, 400, _ROWS),
        "part": people.choice(["early", "late"], _ROWS),
    }
    old, new = ((draw.random(_ROWS) + gap * truth) / (1 + gap) for gap in (0.3, 0.8))
    calls, other_calls = (old > 0.5).astype(int), (new > 0.5).astype(int)
    weights = draw.uniform(0.5, 9, _ROWS).round(2)
    graded = np.array(_GRADES)[(new * 3).astype(int)]
    gaps = [
        np.where(draw.random(_ROWS) < 0.2, "", each.round(3).astype(str)) for each in (old, new)
    ]
    classes, shares = people.choice(list("pqr"), _ROWS), draw.dirichlet([1, 1, 1], _ROWS).T
    asking = partial(Request, truth="y", positive="1")
    scores, models, paired = asking(scores="a"), asking(scores=_BOTH), asking(predicted=_BOTH)
    tables = {
        "models": ((truth, old.round(2), new), models),
        "grades": ((truth, (5 * old).round() - 2, new), scores),
        "constant": (((1, 0), (0.5, 0.5), (0, 0)), scores),
        "one class": (((1, 1), (0.2, 1), (0, 0)), scores),
        "classes": (draw.choice(list("pqrs"), (3, 60)), Request(truth="y", predicted=_BOTH)),
        "class scores": ((classes, *shares), Request(truth="y", scores=("p", "q", "r"))),
        "weighted scores": ((truth, new, weights), asking(scores="a", weight="b")),
        "weighted calls": ((truth, calls, weights), asking(predicted="a", weight="b")),
        "counted": ((truth, new.round(1), weights.astype(int)), asking(scores="a", count="b")),
        "graded": ((truth, graded, new), asking(scores="a", order=_GRADES)),
        "missing rows": ((truth, *gaps), models),
        "paired calls": ((truth, calls, other_calls), paired),
        "calls and a marker": ((truth, calls, 40 * new), asking(predicted="a", scores="b")),
        "judged": ((truth, old, new), asking(scores=_BOTH, choose_on="part=early")),
    }
    for name, (columns, request) in tables.items():
        path, header = folder / f"{name}.csv", "yab" if len(columns) == 3 else "ypqr"
        rows = [(*header, *about), *zip(*columns, *about.values(), strict=False)]
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
        yield path, Options(request=request)
