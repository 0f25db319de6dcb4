"""How a subcommand gives up."""


class Failure(Exception):
    """The message is the one line that the host is shown: the cause, and what to do."""
