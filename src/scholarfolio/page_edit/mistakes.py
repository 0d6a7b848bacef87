"""The mistakes in what was typed for a change, each with the field that holds it."""

from collections.abc import Callable

from scholarfolio.model.problems import UserError


class Mistakes(UserError):
    """Collects every mistake, so that they can be mended at once."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[str, str]] = []

    def add(self, field: str, message: str) -> "Mistakes":
        self.found.append((field, message))
        return self

    def raise_if_any(self) -> None:
        if self.found:
            raise self

    def lines(self, label: Callable[[str], str]) -> list[str]:
        """Word each mistake, after the name by which the user knows its field."""
        return [f"{label(field)}: {message}" for field, message in self.found]

    def __str__(self) -> str:
        return "\n".join(self.lines(str))
