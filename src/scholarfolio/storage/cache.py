"""Results that are slow to make, kept between builds under a digest of all their inputs."""

import hashlib
import os
import pickle
import sysconfig
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

from scholarfolio.storage.atomic import naming_in_errors

Value = TypeVar("Value")

_CHECK = hashlib.sha256().digest_size


def digest(*parts: str | bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        total.update(len(data).to_bytes(8))
        total.update(data)
    return total.hexdigest()


@cache
def code_stamp() -> str:
    """Return a digest that changes with any install, even between commits of one version."""
    package = Path(__file__).parent.parent
    libraries = Path(sysconfig.get_path("purelib"))
    code = sorted(f"{folder}/{name}" for folder, _, names in os.walk(package) for name in names)
    stats = [*(os.stat(file) for file in code if not file.endswith(".pyc")), libraries.stat()]  # noqa: PTH116
    return digest(repr([(stat.st_size, stat.st_mtime_ns) for stat in stats]))


class Cache:
    """A folder of results. Each has a checksum, so a damaged or half-written one is just a miss."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._used: set[str] = set()

    def key(self, *inputs: str | bytes) -> str:
        key = digest(code_stamp(), *inputs)
        self._used.add(key)
        return key

    def file(self, suffix: str, *inputs: str | bytes) -> Path:
        """Return the path for a result that is wanted as a file, and so has no checksum."""
        self._used.add(name := self.key(*inputs) + suffix)
        self._folder.mkdir(parents=True, exist_ok=True)
        return self._folder / name

    def load(self, key: str) -> Any:
        """Return the value that ``store`` kept under a key, or None."""
        try:
            stored = (self._folder / key).read_bytes()
        except OSError:
            return None
        data = stored[_CHECK:]
        return pickle.loads(data) if hashlib.sha256(data).digest() == stored[:_CHECK] else None

    def store(self, key: str, value: object) -> None:
        data = pickle.dumps(value)
        self._folder.mkdir(parents=True, exist_ok=True)
        with naming_in_errors(file := self._folder / key):
            file.write_bytes(hashlib.sha256(data).digest() + data)

    def remember(self, make: Callable[[], Value], *inputs: str | bytes) -> Value:
        """Return the kept result for these inputs, or else make it and keep it."""
        value: Value | None = self.load(key := self.key(*inputs))
        if value is None:
            self.store(key, value := make())
        return value

    def used_keys(self) -> frozenset[str]:
        return frozenset(self._used)

    def keep(self, keys: Iterable[str]) -> None:
        """Keep these results for a later build, though this build does not ask for them."""
        self._used.update(keys)

    def forget_unused(self) -> None:
        for path in self._folder.glob("*"):
            if path.name not in self._used:
                path.unlink()


class NoCache(Cache):
    """A cache that keeps nothing."""

    def __init__(self) -> None:
        super().__init__(Path())

    def load(self, key: str) -> None:
        return None

    def store(self, key: str, value: object) -> None:
        pass

    def forget_unused(self) -> None:
        pass


class Memo:
    """Many small results in one file of the cache."""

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
        """Keep the results that this build asked for, and forget the others."""
        if self._used.keys() != self._earlier.keys():
            self._cache.store(self._key, self._used)

    def save_with_earlier(self) -> None:
        if self._used and not self._used.keys() <= self._earlier.keys():
            self._cache.store(self._key, self._earlier | self._used)
