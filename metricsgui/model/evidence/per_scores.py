"""Keep a result that grows with the data for as long as its scores live."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from metricsgui.model.evidence.scores import Scores

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_KEPT = 16  # results for each `Scores`; a drag would otherwise pile them up


def per_scores(
    compute: Callable[Concatenate[Scores, _Arguments], _Result],
) -> Callable[Concatenate[Scores, _Arguments], _Result]:
    """Like `lru_cache`, but the scores carry the results, so both are freed together."""

    @wraps(compute)
    def cached(scores: Scores, /, *args: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        results: dict[object, _Result] = scores.results.get(compute, {})
        key = args, *named.items()
        if key not in results:
            # A new dictionary, so that another thread never sees one change.
            results = dict([*results.items()][1 - _KEPT :])
            results[key] = compute(scores, *args, **named)
            scores.results[compute] = results
        return results[key]

    return cached
