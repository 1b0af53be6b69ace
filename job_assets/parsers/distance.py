"""How far apart two places are."""

import math
from typing import Protocol

_KILOMETRES_PER_DEGREE = 111.2


class Located(Protocol):
    @property
    def latitude(self) -> float | None: ...

    @property
    def longitude(self) -> float | None: ...


def kilometres(one: Located, other: Located) -> float:
    """Close enough over the short distances that matter here."""
    if one.latitude is None or one.longitude is None or other.latitude is None or other.longitude is None:
        return math.inf
    east = (one.longitude - other.longitude) * math.cos(math.radians(one.latitude))
    return _KILOMETRES_PER_DEGREE * math.hypot(one.latitude - other.latitude, east)
