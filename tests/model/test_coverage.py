"""A quick, seeded part of benchmarks/coverage.py, at settings where simpler methods fail."""

import importlib
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest


@pytest.fixture
def shares(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")

    def simulate(trial, setting, cohorts):
        family, name = trial.split(".")
        module = importlib.import_module(f"coverage_studies.{family}")
        make = getattr(module, "Population", None)
        setting = (make or importlib.import_module("coverage_studies.grid").Setting)(*setting)
        random, held = np.random.default_rng(0), defaultdict(list)
        for _ in range(cohorts):
            for outcome in filter(None, getattr(module, name)(setting, random)):
                held[outcome.name].append(outcome.held)
        return {name: np.mean(each) for name, each in held.items()}

    return simulate


@pytest.mark.parametrize(
    ("trial", "setting", "cohorts"),
    [
        ("thresholds.fixed", (10, 20, 0.95, "normal"), 600),
        ("verification.rates", (50, 100, 0.95, "normal"), 200),
        ("verification.rates", (50, 100, 0.86, "unequal"), 300),
        ("verification.one_test", (200, 200, 0.95, "unequal"), 100),
        ("verification.equal_tests", (50, 100, 0.95, "normal"), 100),
        ("verification.equal_tests", (200, 200, 0.98, "normal"), 100),
        ("thresholds.chosen", (10, 20, 0.7, "normal"), 100),
        ("thresholds.weighted", (30, 30, 0.86, "unequal"), 100),
        ("budgets_and_bands.partial_area", (10, 20, 0.95, "exponential"), 60),
        ("budgets_and_bands.partial_difference", (50, 100, 0.86, "normal"), 40),
        ("budgets_and_bands.alert_budget", (50, 100, 0.86, "unequal"), 100),
        ("budgets_and_bands.ranges", (30, 30, 0.7, "normal"), 100),
        ("pairs.fixed", (30, 30, 0.86, "normal"), 40),
        ("areas.pr_area", (30, 30, 0.86, "normal"), 60),
        ("areas.bands", (10, 20, 0.95, "exponential"), 60),
        ("probabilities.calibrated", (30, 30, 0.95, "normal"), 200),
        ("probabilities.reweighted", (30, 30, 0.86, "grades"), 200),
        ("weak_spots.noise", (300, "1 in 5 verified"), 100),
        ("weak_spots.noise", (3000, "five classes"), 40),
        ("weak_spots.planted", (3000, "plain", "single", 0.5), 30),
        ("class_scores.scored", (3, 12, 10, 1.2), 100),
        ("class_scores.differences", (3, 12, 10, 1.2), 40),
        ("class_scores.equal_models", (3, 12, 10, 1.2), 20),
        ("holdout.thresholds", (30, 30, 0.86, "unequal"), 100),
        ("holdout.corrections", (30, 30, 0.86, "normal"), 40),
        ("classes.averages", (100, 8, 1, 0.8), 100),
        ("classes.averages", (3, 15, 10, 0.97), 200),
    ],
)
def test_intervals_hold(shares, trial, setting, cohorts):
    found = shares(trial, setting, cohorts)
    least = 0.93 - 2 * np.sqrt(0.93 * 0.07 / cohorts)
    assert found and min(found.values()) >= least, found


def test_the_robust_area_holds_where_delongs_does_not(shares):
    robust, plain = shares("areas.roc_area", (20, 200, 0.98, "exponential"), 300).values()
    assert robust > 0.93 and plain < 0.8
