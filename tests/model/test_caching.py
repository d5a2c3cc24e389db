from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from metricsgui.model.base.caching import cached_property


def test_threads_wait_for_no_other_and_share_the_first_result():
    all_inside = Barrier(3, timeout=10)

    class Slow:
        @cached_property
        def result(self):
            all_inside.wait()
            return object()

    one, other = Slow(), Slow()
    with ThreadPoolExecutor(3) as threads:
        first, again, apart = threads.map(lambda each: each.result, (one, one, other))
    assert first is again is one.result
    assert apart is other.result is not first
