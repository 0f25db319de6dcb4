"""Views in, messages out. No I/O, and nothing here is ever given a whole state."""
