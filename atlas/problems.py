"""The one kind of error that a visitor is told about."""


class Problem(Exception):
    """Something expected went wrong. `Locale.explain` words it from the `[problems]` table."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values
