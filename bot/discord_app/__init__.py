"""All Discord I/O: the client, its commands and taps, and the messages that it keeps current."""
