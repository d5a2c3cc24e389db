"""A step of each slider, with the whole window painted, against matplotlib redrawing four plots."""

import gc
import itertools
from contextlib import contextmanager

import numpy as np
from common import line, race, simulated
from PySide6.QtCore import QEventLoop, QTimer

from metricsgui.model import Cases, Classifier, Scenario, Scores, Source
from metricsgui.view.shell.application import application, make_window

SIZE = 1500, 1000
STEPS = 20


def wait(milliseconds):
    """Unlike QTest.qWait, it lets worker threads run."""
    QTimer.singleShot(milliseconds, (loop := QEventLoop()).quit)
    loop.exec()


@contextmanager
def open_window():
    window = make_window(language="en")
    window.resize(*SIZE)
    window.show()
    documents = window.documents  # as in the app, it follows every edit
    wait(300)
    gc.freeze()  # as in the app
    yield window
    documents.close()
    window.store.jobs.stop()


def paint():
    # The second pass paints what the first one's layout and scene updates have marked.
    for _ in range(3):
        application().processEvents()


def dragging(slider):
    """Steps to and fro over the middle of the slider."""
    middle = np.unique(np.linspace(0.2, 0.8, 97) * slider.maximum() // 1).astype(int).tolist()
    positions = itertools.cycle(middle + middle[-2:0:-1])

    def steps():
        slider.setSliderDown(True)
        for _ in range(STEPS):
            slider.setValue(next(positions))
            paint()
        slider.setSliderDown(False)

    steps()
    return steps


def matplotlib_redrawing():
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    canvas = FigureCanvasAgg(Figure(figsize=(SIZE[0] / 100, SIZE[1] / 100), dpi=100))
    x = np.linspace(0, 1, 300)
    lines = [a.plot(x, x**n)[0] for a in canvas.figure.subplots(2, 2).flat for n in (1, 2, 3)]
    powers = itertools.cycle(np.linspace(1, 2, 50))

    def steps():
        for _ in range(STEPS // 4):
            power = next(powers)
            for index, curve in enumerate(lines):
                curve.set_ydata(x ** (power + index % 3))
            canvas.draw()

    steps()
    return steps


def scores_scenario(rows, models=1, **shape):
    truth, columns = simulated(rows, models=models, **shape)
    cases = Cases(truth)
    tests = tuple(Classifier(Scores(cases, c), f"model {i}") for i, c in enumerate(columns, 1))
    return Scenario(tests, source=Source("simulated", rows_used=rows)).prepare()


def settle(window):
    wait(300)  # past the pause after which background work starts
    while window.store.jobs.running:
        wait(50)


def step_times(window, *peers, rounds=5):
    """Seconds per step of the prevalence and of the threshold, and the peers' per run."""
    settle(window)
    drags = dragging(window.prevalence.slider), dragging(window.threshold.slider)
    times = race(*drags, *peers, rounds=rounds)
    return [times[0] / STEPS, times[1] / STEPS, *times[2:]]


def against_matplotlib(window, label, peer):
    *ours, redraws = step_times(window, peer)
    for name, seconds in zip(("prevalence", "threshold"), ours, strict=True):
        line(f"{label}: {name}", seconds, redraws / (STEPS // 4), "matplotlib")


def by_size(window, small, large):
    """The two take turns, since the machine's speed drifts between one measurement and the next."""
    ratios = []
    for _ in range(3):
        window.store.open(small)
        base = step_times(window, rounds=3)
        window.store.open(large)
        ratios.append(np.divide(step_times(window, rounds=3), base))
    print("    10 million rows over 1,000: {:.2f}, {:.2f}".format(*np.median(ratios, axis=0)))


def explore(window):
    peer, store = matplotlib_redrawing(), window.store
    against_matplotlib(window, "Explore, typed matrix", peer)
    for label, models, shape, sizes in (
        ("", 1, {}, (100, 1000, 100_000, 10_000_000)),
        (", heavy ties, balanced", 1, {"decimals": 2, "prevalence": 0.5}, (1000, 10_000_000)),
        (", 3 models, intervals", 3, {}, (1000, 10_000_000)),
    ):
        scenarios = {rows: scores_scenario(rows, models, **shape) for rows in sizes}
        store.arrange(intervals=models > 1)
        for rows, scenario in scenarios.items():
            store.open(scenario)
            against_matplotlib(window, f"Explore, {rows:,} rows{label}", peer)
        by_size(window, scenarios[1000], scenarios[10_000_000])


def main():
    with open_window() as window:
        explore(window)


if __name__ == "__main__":
    main()
