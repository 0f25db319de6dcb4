"""Who plays whom in the arena."""

from functools import partial

from benchmarks.duels import Row
from rummy_core import Rules, make_rules
from rummy_core.players.greedy import greedy_move
from rummy_core.players.levels import Level, choose

EASY, MEDIUM, HARD = (partial(choose, level=level) for level in Level)


def ladder(game: str, rules: Rules, seats: int = 2) -> tuple[Row, Row]:
    """Each level against the one below it."""
    return (
        Row(f"{game}/hard-medium", rules, HARD, MEDIUM, seats),
        Row(f"{game}/medium-easy", rules, MEDIUM, EASY, seats),
    )


ROWS = (
    Row("standard/hard-greedy", make_rules("standard"), HARD, greedy_move, goal=0.65),
    Row("classic/hard-greedy", make_rules("classic"), HARD, greedy_move, seats=4, goal=0.33),
)
