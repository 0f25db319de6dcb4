"""Checks loaded values against their annotations, so that a new field needs no new check."""

import math
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from operator import attrgetter, call
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from rummy_core.rules import Rules


def fits(value: Any, hint: Any) -> bool:
    return _check(hint)(value)


@cache  # Reading an annotation costs far more than checking a value.
def _check(hint: Any) -> Callable[[Any], bool]:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (UnionType, Union):
        checks = [_check(part) for part in parts]
        return lambda value: any(check(value) for check in checks)
    if origin is tuple and parts[-1] is ...:
        item = _check(parts[0])
        return lambda value: type(value) is tuple and all(map(item, value))
    if hint is float:
        return lambda value: type(value) in (int, float) and math.isfinite(value)
    # The engine has checked its own rules.
    if hint is not Rules and (is_dataclass(hint) or hasattr(hint, "_fields")):
        fields = get_type_hints(hint)
        values, checks = attrgetter(*fields), [_check(kind) for kind in fields.values()]
        return lambda value: isinstance(value, hint) and all(map(call, checks, values(value)))
    return lambda value: isinstance(value, origin or hint)
