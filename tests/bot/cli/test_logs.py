import base64
import logging

import pytest

from bot.cli.logs import RedactingFormatter

INTERACTION_TOKEN = base64.urlsafe_b64encode(b"interaction:12:anything").decode()


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("Authorization: Bot a.b-c", "Authorization: Bot [hidden]"),
        ("/webhooks/12/xyz/messages/@original", "/webhooks/12/[hidden]/messages/@original"),
        ("/interactions/12/xyz/callback", "/interactions/12/[hidden]/callback"),
        (f"token='{INTERACTION_TOKEN}'", "token='[hidden]'"),
        ("http://me:p@ss@127.0.0.1/api", "http://[hidden]@127.0.0.1/api"),
    ],
)
def test_secrets_are_hidden_in_messages_and_tracebacks(text, logged):
    record = logging.makeLogRecord(
        {"msg": "%s", "args": (text,), "exc_info": (OSError, OSError(text), None)}
    )
    assert RedactingFormatter("a.b-c").format(record).endswith(f": {logged}\nOSError: {logged}")
