from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.view.random_user import RandomUser


def test_the_window_shows_what_the_model_computes_whatever_is_done(qtbot):
    """pytest-qt fails it on any exception or Qt warning. benchmarks/soak.py runs it for long."""
    quick = settings(
        max_examples=12,
        stateful_step_count=50,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(RandomUser, settings=quick)
