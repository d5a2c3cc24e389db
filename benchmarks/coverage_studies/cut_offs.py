"""A cut-off that was chosen on the same cases: its rates, its floor, and its cross-validation.

Run as `python -m coverage_studies.cut_offs` in benchmarks/, it prints the bias of the criterion.
"""

from dataclasses import replace

import numpy as np

from coverage_studies.grid import AREAS, SHAPES, SIZES, Outcome, Setting, Study
from metricsgui.model import METRICS, Scenario, Scores, analyse
from metricsgui.model.classifier import Classifier
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.intervals import interval
from metricsgui.model.studies.choosing.searches import Search
from metricsgui.model.studies.choosing.validation import validated

# A quarter of the grid, in which every size still meets every area and every shape.
SETTINGS = tuple(
    Setting(*size, area, SHAPES[(row + column) % len(SHAPES)])
    for row, size in enumerate(SIZES)
    for column, area in enumerate(AREAS)
)
RULES = {
    "Youden's cut-off": Search("youden"),
    "F1's cut-off": Search("f1"),
    "the cut-off of lowest cost": Search("cost", prevalence=0.05, costs=(10, 1)),
}
FLOORS = {
    "Sensitivity": Search("sensitivity", 0.9),
    "Specificity": Search("specificity", 0.9),
    "PPV": Search("ppv", 0.7),
}


def _within(name, limits, truth):
    return Outcome(name, bool(limits[0] <= truth <= limits[1]), limits[1] - limits[0])


def rates(setting, random):
    scores = Scores(*setting.cohort(random))
    for name, search in RULES.items():
        cut = search.found(scores)[0]
        if np.isfinite(cut):
            rule = Threshold(cut, Basis.BEST, search.rule)
            analysis = analyse(Scenario((Classifier(scores, rule=rule),)))
            for rate in ("sensitivity", "specificity"):
                truth = METRICS[rate](setting.cells(cut))
                label = f"{rate.capitalize()} at {name}"
                yield _within(label, interval(analysis, rate), truth)


def floors(setting, random):
    scores = Scores(*setting.cohort(random))
    for name, search in FLOORS.items():
        if result := validated(scores, search):
            true = METRICS[search.rule]
            truth = true(setting.cells(search.found(scores)[0]))
            yield _within(f"{name} at its floor", result.floor_limits, truth)
            broken = result.safe and true(setting.cells(result.safe.value)) < search.floor
            yield Outcome(f"{name}: no safe cut-off is under the floor", not broken)


def plain_cross_validation(truth, values, random):
    """Youden's J by 5 × 10 stratified folds of the rows, with none of the product's code."""
    found = cleared = 0
    classes = np.sort(values[truth]), np.sort(values[~truth])
    for _ in range(5):
        folds = [random.permutation(len(side)) % 10 for side in classes]
        for fold in range(10):
            up, down = (side[places != fold] for side, places in zip(classes, folds, strict=True))
            merit = down.searchsorted(up) / len(down) - up.searchsorted(up) / len(up)
            cut = up[merit.round(12).argmax()]
            found += (classes[0][folds[0] == fold] >= cut).sum()
            cleared += (classes[1][folds[1] == fold] < cut).sum()
    return (found / len(classes[0]) + cleared / len(classes[1])) / 5 - 1


def errors(setting, search, random, plain=False):
    """Against the truth at the chosen cut-off: the apparent criterion, and the cross-validated."""
    truth, values = setting.cohort(random, fixed=True)
    scores = Scores(truth, values)
    if not search.found(scores):
        return None
    cut = search.found(scores)[0]
    true = search.value(setting.cells(cut, search.prevalence))
    found = [search.value(scores.cells_at(cut).at(search.prevalence))]
    found.append(validated(scores, search, draws=1).value)
    if plain:
        found.append(plain_cross_validation(truth, values, random))
    return np.array(found) - true


def main(replicates=600):
    random = np.random.default_rng(0)
    print("Bias ± its standard error: apparent, cross-validated, and for Youden by a plain loop")
    for size in (*SIZES, (1000, 1000)):
        setting = replace(SETTINGS[0], positives=size[0], negatives=size[1], area=0.86)
        for search in (*RULES.values(), Search("mcc"), *FLOORS.values()):
            plain = search.rule == "youden"
            trials = (errors(setting, search, random, plain) for _ in range(replicates))
            found = np.array([each for each in trials if each is not None])
            means, sizes = found.mean(axis=0), found.std(axis=0) / len(found) ** 0.5
            cells = (f"{mean:+.3f} ± {size:.3f}" for mean, size in zip(means, sizes, strict=True))
            print(f"{setting!s:<26}{search.rule:<13}", *cells, sep="  ", flush=True)


STUDIES = [Study(rates, SETTINGS, effort=0.5), Study(floors, SETTINGS)]

if __name__ == "__main__":
    main()
