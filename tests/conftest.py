import logging

import pytest


@pytest.fixture(autouse=True)
def errors(caplog):
    """Fails a test during which an error is logged. One that expects some takes them out."""
    found = []

    class Collector(logging.Handler):
        def emit(self, record):
            found.append(self.format(record))

    collector = Collector(logging.ERROR)
    logging.getLogger().addHandler(collector)
    yield found
    logging.getLogger().removeHandler(collector)
    assert not found, "\n\n".join(found)
