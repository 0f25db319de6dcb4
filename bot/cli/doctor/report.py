"""The doctor's findings, printed as they are made."""


class Report:
    def __init__(self) -> None:
        self.failures = 0
        self.secret: str | None = None

    def ok(self, subject: str, text: str) -> None:
        self.say(f"ok    {subject:<12}{text}")

    def note(self, subject: str, text: str) -> None:
        """For what the bot sees to by itself, and for what could not be checked."""
        self.say(f"note  {subject:<12}{text}")

    def fail(self, subject: str, text: str) -> None:
        self.failures += 1
        self.say(f"FAIL  {subject:<12}{text}")

    def say(self, line: str) -> None:
        # A proxy's error can quote the request's headers.
        line = line.replace(self.secret, "[hidden]") if self.secret else line
        print(line, flush=True)
