"""``scholarfolio apply``: make the change that a filled-in issue form asks for."""


def apply() -> None:
    """Make the change that a filled-in GitHub issue form asks for."""
    raise NotImplementedError
