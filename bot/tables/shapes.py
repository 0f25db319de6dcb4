"""Checks loaded values against their annotations, so that a new field needs no new check."""

import math
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from rummy_core.rules import Rules

_fields = cache(get_type_hints)


def fits(value: Any, hint: Any) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (UnionType, Union):
        return any(fits(value, part) for part in parts)
    if origin is tuple and parts[-1] is ...:
        return type(value) is tuple and all(fits(item, parts[0]) for item in value)
    if hint is float:
        return type(value) in (int, float) and math.isfinite(value)
    if not isinstance(value, origin or hint):
        return False
    # The engine has checked its own rules.
    if hint is not Rules and (is_dataclass(hint) or hasattr(hint, "_fields")):
        return all(fits(getattr(value, name), kind) for name, kind in _fields(hint).items())
    return True
