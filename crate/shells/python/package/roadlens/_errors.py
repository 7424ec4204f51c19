"""What the package raises and warns of, besides Python's own exceptions."""


class ReadError(ValueError):
    """A map or a recording cannot be read. `line` and `column` count from 1, and are None where no place is known."""

    __module__ = "roadlens"

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class MapWarning(UserWarning):
    """Something was left out, guessed or lost. The command prints the same on standard error."""

    __module__ = "roadlens"
