"""A member's rating: OpenSkill's Plackett-Luce model, as a whole number."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1000
PROVISIONAL_MATCHES = 5
_SCALE = 20
# Growing doubt could otherwise cost the winner of a match a point.
_MODEL = PlackettLuce(limit_sigma=True)


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The least skill that the member is likely to have, so a lucky start tops nothing."""
        return START + round(_SCALE * (self.mu - 3 * self.sigma))


def after_match(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    return [Skill(new.mu, new.sigma) for (new,) in _MODEL.rate(teams, ranks=list(places))]


def provisional(matches: int) -> bool:
    return matches <= PROVISIONAL_MATCHES
