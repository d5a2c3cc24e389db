"""Two related tests in series and in parallel, at given thresholds and at chosen ones."""

import numpy as np
from scipy.special import ndtr

from coverage_studies.grid import SIZES, Outcome, Setting, Study, covers
from metricsgui.model import Cases, Classifier, Scenario, Scores, analyse
from metricsgui.model.analysis import analyse_each
from metricsgui.model.comparing.comparison import Comparison
from metricsgui.model.comparing.duels import RATES, Duel
from metricsgui.model.comparing.pairing import Mode, Pairing, Together
from metricsgui.model.comparing.winners import Criterion
from metricsgui.model.decision_rule import Basis, Threshold
from metricsgui.model.intervals import interval
from metricsgui.model.studies.choosing.proposals import found_by
from metricsgui.text.comparing.pairs import with_combination

CORRELATION = 0.6  # of the two scores, within each class
_SHARED, _OWN = np.sqrt(CORRELATION), np.sqrt(1 - CORRELATION)
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(40)


def _called(mode, cuts, shift):
    """The true share of a class that the two call positive together."""
    a, b = (ndtr((shift + _SHARED * _NODES - cut) / _OWN) for cut in cuts)
    return np.average(a * b if mode is Mode.SERIES else a + b - a * b, weights=_WEIGHTS)


def _trial(setting, random, rule, name):
    truth, *both = setting.two_tests(random, CORRELATION)
    cases, tests = Cases(truth), []
    for letter, values in zip("ab", both, strict=True):
        scores = Scores(cases, values)
        tests.append(Classifier(scores, letter, rule(scores)))
    scenario = Scenario(tuple(tests))
    analyses = analyse_each(scenario)
    together = Together(Pairing(Duel(scenario, 0, 1), analyses), analyses[0])
    cuts = [test.cut for test in tests]
    for mode, analysis in together.combined.items():
        truths = _called(mode, cuts, setting.shift), 1 - _called(mode, cuts, 0)
        for rate, true in zip(RATES, truths, strict=True):
            yield covers(f"{rate} in {mode.value}{name}", interval(analysis, rate), true)
        # Against its first part. The direction of a gap is taken as certain, with no test.
        kept = with_combination(scenario, together.pairing, mode)
        comparison, own = Comparison(analyse_each(kept)), ndtr([setting.shift - cuts[0], cuts[0]])
        for rate, gap in zip(RATES, own - truths, strict=True):
            lead = comparison.lead(Criterion(rate), comparison.duel(0, 2))
            right = lead.better in (None, 0 if gap > 0 else 2)
            yield Outcome(f"A combination and its part are not misranked{name}", right)
            yield covers(f"Gap in a rate between a combination and its part{name}", lead.gap, gap)


def fixed(setting, random):
    return _trial(setting, random, lambda _scores: Threshold(setting.shift / 2), "")


def chosen(setting, random):
    def best(scores):
        return Threshold(found_by(analyse(Scenario.of(scores)), "youden")[0], Basis.BEST, "youden")

    return _trial(setting, random, best, ", both cut-offs chosen")


_SETTINGS = [Setting(*size, area, "normal") for size in SIZES for area in (0.7, 0.86, 0.95)]
STUDIES = [Study(fixed, _SETTINGS), Study(chosen, _SETTINGS, effort=0.5)]
