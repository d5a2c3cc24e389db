"""`cached_property` without Python 3.11's lock, which all instances of a class share.

With it, two threads could not sort two groups at once, and the window would wait for a worker that
was busy with other scores.
"""

from typing import TYPE_CHECKING

__all__ = ["cached_property"]

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        def __init__(self, compute):
            self.compute, self.__doc__ = compute, compute.__doc__

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            # If two threads race, both get the first one's result.
            return vars(instance).setdefault(self.compute.__name__, self.compute(instance))
