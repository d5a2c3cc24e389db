"""Simulated tables of predictions, as files."""

import duckdb
import numpy as np
from common import simulated
from scipy.special import softmax


def scores(path, rows, **shape):
    _write(path, _scored(rows, **shape))


def sites(path, rows, groups=20, models=1):
    places = np.random.default_rng(1).integers(groups, size=rows)
    columns = _scored(rows, models=models) | {"site": places}
    _write(path, columns, "* REPLACE (printf('site %02d', site) AS site)")


def classes(path, rows, size=50):
    random = np.random.default_rng(0)
    truth, guess = random.integers(size, size=(2, rows))
    _write(path, {"label": truth, "predicted": np.where(random.random(rows) < 0.8, truth, guess)})


def probabilities(path, rows, size=10):
    random = np.random.default_rng(0)
    truth = random.integers(size, size=rows)
    logits = random.normal(size=(size, rows)) + 2 * (truth == np.arange(size)[:, None])
    stated = softmax(logits, axis=0).round(8)
    _write(path, {"label": truth} | {f"prob_{index}": each for index, each in enumerate(stated)})


def _scored(rows, **shape):
    truth, models = simulated(rows, **shape)
    named = {f"score_{name}": each for name, each in zip("abc", models, strict=False)}
    return {"label": truth.view(np.int8)} | named


def _write(path, columns, selected="*"):
    """In the format that its suffix names."""
    with duckdb.connect() as database:
        database.register("cases", columns)
        database.execute(f"COPY (SELECT {selected} FROM cases) TO ?", [str(path)])
