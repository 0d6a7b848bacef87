"""Replacing functions of Sphinx and MyST that have no hook, for one build or one object."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, NamedTuple

from sphinx.errors import ExtensionError


class Patch(NamedTuple):
    owner: object  #: a module or a class
    name: str
    wrapper: Callable[..., Any]  #: is given the original function, and then the arguments


def require(owner: object, name: str) -> Any:
    """Return an undocumented attribute, or stop the build if a newer library has moved it."""
    if not hasattr(owner, name):
        owners_name = getattr(owner, "__name__", type(owner).__name__)
        raise ExtensionError(
            f"scholarfolio needs {owners_name}.{name}, which the installed "
            "version lacks; install the pinned versions, or upgrade scholarfolio"
        )
    return getattr(owner, name)


@contextmanager
def replaced(owner: object, name: str, value: object) -> Iterator[None]:
    """Give an attribute another value until the block ends."""
    original = require(owner, name)
    is_inherited = name not in vars(owner)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if is_inherited:
            delattr(owner, name)
        else:
            setattr(owner, name, original)


@contextmanager
def applied(patches: Iterable[Patch]) -> Iterator[None]:
    """Apply the patches until the block ends."""
    with ExitStack() as stack:
        for patch in patches:
            stack.enter_context(replaced(patch.owner, patch.name, _wrapped(patch)))
        yield


def _wrapped(patch: Patch) -> Callable[..., Any]:
    original = require(patch.owner, patch.name)
    # Not a partial, which would not become a method of a class.
    return lambda *arguments, **options: patch.wrapper(original, *arguments, **options)


def wrap_method(instance: object, name: str, wrapper: Callable[..., Any]) -> None:
    """Replace one object's method. ``wrapper`` is given the old method, and then the arguments."""
    method = require(instance, name)
    if isinstance(method, _Wrapped):  # by an earlier build
        method = method.args[-1]
    setattr(instance, name, _Wrapped(wrapper, method))


class _Wrapped(partial[Any]):
    """A method that ``wrap_method`` has made."""
