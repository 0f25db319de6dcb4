"""How a subcommand gives up."""


class Failure(Exception):
    """The message is the one line that the host is shown: the cause, and what to do."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status
