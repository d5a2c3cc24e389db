"""What the benchmarks share: simulated predictions, timing and printing."""

import statistics
import time

import numpy as np

ENOUGH = 4  # seconds, after which a job sits out the rounds that are left


def simulated(rows, prevalence=0.1, decimals=None, models=1, seed=0):
    """The truth, and each model's probabilities. `decimals` makes heavy ties."""
    random = np.random.default_rng(seed)
    truth = random.random(rows) < prevalence
    truth[:2] = True, False
    columns = []
    for model in range(models):
        scores = 1 / (1 + np.exp(1.5 - random.normal(size=rows) - (2 - 0.3 * model) * truth))
        columns.append(scores if decimals is None else scores.round(decimals))
    return truth, columns


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(*jobs, rounds=5):
    """Each job's median seconds. They take turns, so that a busy moment slows them alike."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, own in zip(jobs, times, strict=True):
            if sum(own) < ENOUGH:
                own.append(timed(job))
    return [statistics.median(own) for own in times]


def line(label, seconds, peer=None, peer_name=""):
    ratio = (
        f"  {seconds / peer:5.2f} of {peer_name} ({peer / seconds:.1f}× as fast)" if peer else ""
    )
    print(f"{label:<52}{1000 * seconds:9.1f} ms{ratio}", flush=True)
