"""See what a classifier's or a medical test's numbers mean, and which metric to trust."""

__version__ = "0.2.0"
__all__ = ["InputError", "Result", "evaluate"]

_HOMES = {"InputError": "model", "Result": "api.result", "evaluate": "api.evaluation"}


def __getattr__(name: str) -> object:
    """They load when first used, so that importing the package costs nothing."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
