import pytest

from tests.view.random_user import RandomUser


@pytest.mark.parametrize("seed", [1, 2])
def test_the_window_shows_what_the_model_computes_whatever_is_done(window, tmp_path_factory, seed):
    """pytest-qt fails it on any exception or Qt warning. benchmarks/soak.py runs it for long."""
    with RandomUser(window, tmp_path_factory.mktemp("files"), seed) as user:
        for _ in range(250):
            user.act()
