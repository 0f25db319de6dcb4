"""Brings a database up to this release, one numbered migration at a time."""

import sqlite3
from importlib.resources import files


def migrations() -> list[str]:
    """The scripts in order. A database's `user_version` is the number that it has had."""
    folder = files("bot.storage") / "migrations"
    scripts = sorted((s for s in folder.iterdir() if s.name.endswith(".sql")), key=lambda s: s.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def migrate(connection: sqlite3.Connection) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for number, script in enumerate(migrations()[version:], version + 1):
        connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")
