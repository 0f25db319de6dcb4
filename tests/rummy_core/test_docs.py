import doctest
import json
import re
from pathlib import Path

import rummy_core
from rummy_core.presets import PRESETS
from rummy_core.rules import OPTIONS
from tests.rummy_core.records.helpers import replayed

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_engine_example_runs():
    (example,) = blocks("engine.md", "pycon")
    test = doctest.DocTestParser().get_doctest(example, {}, "engine.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed


def test_every_exported_name_is_documented():
    assert [name for name in rummy_core.__all__ if f"`{name}" not in page("engine.md")] == []


def test_the_example_record_gives_the_example_output():
    record, output = map(json.loads, blocks("records.md", "json"))
    assert replayed(record).summary() == output


def test_the_options_table_matches_the_presets():
    rows = [line.strip("| ").split(" | ") for line in page("rules.md").splitlines()]
    table = {row[0].strip("`"): [cell.strip("`") for cell in row[2:]] for row in rows}
    for name in OPTIONS:
        values = [getattr(PRESETS[preset], name) for preset in ("standard", "classic", "block")]
        assert table[name] == [json.dumps(value).strip('"') for value in values], name
