"""A checked copy of a database in one file, made while the bot goes on writing."""

import os
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path

from bot.storage import inspection, schema
from bot.storage.errors import StorageError, cause_of
from bot.storage.files import SIDE_FILES, WAL, beside, connect, locate, size_of


def back_up(database: Path, target: Path, *, replace: bool = False) -> None:
    """The target appears whole and private, or not at all."""
    try:
        source, real = locate(database), Path(os.path.realpath(target))
        if not size_of(source):
            raise _nothing_at(source)
        _check_target(source, real, replace)
        descriptor, name = tempfile.mkstemp(".partial", f"{real.name}.", real.parent)
        partial = Path(name)
        try:
            with open(descriptor, "wb") as file:
                _copy(source, partial)
                os.fsync(file.fileno())
            _publish(partial, real, replace)
        finally:
            partial.unlink(missing_ok=True)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"The backup {target} cannot be written: {cause_of(error)}.") from error


def _check_target(source: Path, target: Path, replace: bool) -> None:
    for own in (beside(source, suffix) for suffix in ("", *SIDE_FILES)):
        if own == target or (own.exists() and target.exists() and own.samefile(target)):
            raise StorageError(f"{target} is part of the live database. Choose another name.")
    if target.exists() and not target.is_file():
        raise StorageError(f"{target} is not a plain file. Give the backup a file's name.")
    if beside(target, WAL).exists():
        raise StorageError(
            f"{target} has another database's {WAL} file beside it. Choose another name."
        )
    if target.exists() and not replace:
        raise _taken(target)


def _copy(source: Path, partial: Path) -> None:
    inspection.check_files(source)
    with (
        inspection.reporting_damage(source),
        connect(source, "mode=ro") as live,
        connect(partial, "mode=rw") as copy,
    ):
        live.execute("BEGIN")  # One moment for the checks and the copy. Writers are not held up.
        if not inspection.identify(live, source):
            raise _nothing_at(source)
        copy.execute("PRAGMA journal_mode = OFF")
        live.backup(copy)
        live.rollback()
        copy.execute("PRAGMA journal_mode = DELETE")  # Reading it then leaves no files beside it.
        copy.execute(f"PRAGMA application_id = {schema.BACKUP}")
        if copy.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise inspection.damaged(source)


def _publish(partial: Path, target: Path, replace: bool) -> None:
    if replace:
        partial.replace(target)
    else:
        try:
            os.link(partial, target)  # Unlike a rename, it fails if the name was taken meanwhile.
        except OSError:
            if target.exists():
                raise _taken(target) from None
            partial.rename(target)  # FAT and some shares have no links.
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _taken(target: Path) -> StorageError:
    return StorageError(f"{target} already exists. Choose another name, or add --force.")


def _nothing_at(source: Path) -> StorageError:
    return StorageError(
        f"There is no database at {source}. Run this in the bot's folder, or set RUMMY_DATABASE."
    )
