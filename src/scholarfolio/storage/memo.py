"""Many small results, kept between builds in one file of the cache."""

import pickle
from collections.abc import Callable
from functools import cached_property

from scholarfolio.storage.cache import Cache, Value, digest


class Memo:
    """Those that a build does not ask for are forgotten."""

    def __init__(self, cache: Cache, *name: str) -> None:
        self._cache, self._key = cache, cache.key("memo", *name)
        self._used: dict[str, bytes] = {}

    @cached_property
    def _earlier(self) -> dict[str, bytes]:
        return self._cache.load(self._key) or {}

    def remember(self, make: Callable[[], Value], *inputs: str) -> Value:
        key = digest(*inputs)
        if data := self._used.get(key) or self._earlier.get(key):
            value: Value = pickle.loads(data)
        else:
            data = pickle.dumps(value := make())
        self._used[key] = data
        return value

    def save(self) -> None:
        if self._used.keys() != self._earlier.keys():
            self._cache.store(self._key, self._used)
