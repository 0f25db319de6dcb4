"""The rules of Rummy: no I/O, no clock, and nothing outside the standard library."""
