"""The command line of `make chaos`."""

import argparse
import asyncio
import secrets
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tests.chaos.run import run

_EXAMPLES = 5


def main():
    parser = argparse.ArgumentParser(
        prog="make chaos", description="Play through kills and faults, then count what went wrong."
    )
    parser.add_argument("--tables", type=_positive, default=50, help="played at once")
    parser.add_argument("--kills", type=_positive, default=100, help="the least number of kill -9s")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument(
        "--confirm-first", action="store_true", help="break the commit order, so that the run fails"
    )
    options = parser.parse_args()
    folder, began = Path(tempfile.mkdtemp(prefix="rummy-chaos-")), time.monotonic()
    print(f"{options.tables} tables, {options.kills} kills, seed {options.seed}", flush=True)
    print(f"The database and the log are in {folder}, and stay if the run fails.", flush=True)
    happened, faults = asyncio.run(run(folder, **vars(options)))
    for name, found in faults.items():
        for line in found[:_EXAMPLES]:
            print(f"{name}: {line}")
    _print_counts(f"In {time.monotonic() - began:.0f} s", happened)
    _print_counts("Faults", {name: len(found) for name, found in faults.items()})
    if any(faults.values()):
        return 1
    shutil.rmtree(folder)
    return 0


def _positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def _print_counts(title, counts):
    print(f"\n{title}")
    for name, number in counts.items():
        print(f"{number:>8}  {name}")


if __name__ == "__main__":
    sys.exit(main())
