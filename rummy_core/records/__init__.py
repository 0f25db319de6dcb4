"""Game records: a position or a whole match, and the moves from it. See docs/records.md."""

from rummy_core.records.fields import RecordError
from rummy_core.records.reading import Record, read_record
from rummy_core.records.replaying import Replay, replay
from rummy_core.records.spelling import parse_move
from rummy_core.records.text import parse_record, split_records
from rummy_core.records.writing import match_record, record_moves

__all__ = [
    "Record",
    "RecordError",
    "Replay",
    "match_record",
    "parse_move",
    "parse_record",
    "read_record",
    "record_moves",
    "replay",
    "split_records",
]
