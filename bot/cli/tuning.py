"""Sets the interpreter up for a process that holds thousands of tables and must not pause."""

import asyncio
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def new_loop() -> asyncio.AbstractEventLoop:
    """uvloop takes a quarter off the cost of a request. Windows has none."""
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


@contextmanager
def starting() -> Iterator[None]:
    """What the start loads is kept, so the collector would only search it over and over."""
    # The database's thread needs Python's lock after every statement, and waits this long for it.
    sys.setswitchinterval(0.0005)
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        # At the usual 700, a request lives long enough to be taken for old.
        gc.set_threshold(20_000)
        gc.enable()
