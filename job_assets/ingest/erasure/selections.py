"""Which records an erasure takes."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Protocol

from job_assets.core import clock
from job_assets.core.model.jboard import ALERT_SUBSCRIPTIONS
from job_assets.ingest.declaration import RowKind, Value
from job_assets.ingest.erasure.addresses import addresses_in, masked, masked_in_names
from job_assets.ingest.reading.dates import readings_in_each_order

_OFF = ("false", "0", "no")


class Selection(Protocol):
    goes_by_address: ClassVar[bool]  # so that a file without one of the addresses needs no change

    def covers(self, kind: RowKind | None) -> bool:
        """Whether inputs of this kind are looked at. None is a file that no layout knows."""

    def takes(self, text: str, fields: Mapping[str, str], kind: RowKind | None) -> bool:
        """`text` is the whole record. `fields` is empty where it could not be split into them."""

    def scrubbed(self, text: str) -> str:
        """What becomes of text that stays."""

    def scrubbed_name(self, text: str) -> str:
        """The same for a file's name, in which the address runs on into other words, as in cv-ann@x.org.csv."""


@dataclass(frozen=True)
class People:
    is_forgotten: Callable[[str], bool]
    goes_by_address: ClassVar[bool] = True

    def covers(self, kind: RowKind | None) -> bool:
        return True

    def takes(self, text: str, fields: Mapping[str, str], kind: RowKind | None) -> bool:
        # Another person's record stays, even if its notes name a forgotten one.
        own = addresses_in(fields.get("email", ""))
        return any(map(self.is_forgotten, own)) if own else self.scrubbed(text) != text

    def scrubbed(self, text: str) -> str:
        return masked(text, self.is_forgotten)

    def scrubbed_name(self, text: str) -> str:
        return masked_in_names(text, self.is_forgotten)


@dataclass(frozen=True)
class Expired:
    cutoffs: Mapping[str, datetime]  # by table
    ended: Set[str]  # the subscriptions that are switched off, or that their site dropped before the cutoff
    goes_by_address: ClassVar[bool] = False

    def covers(self, kind: RowKind | None) -> bool:
        return kind is not None and kind.table.name in self.cutoffs

    def takes(self, text: str, fields: Mapping[str, str], kind: RowKind | None) -> bool:
        """Only if it has dates and all are too old, however they are read. A subscription must also have ended."""
        assert kind is not None
        is_off = fields.get("is_active", "").strip('=" ').lower() in _OFF or fields.get("id") in self.ended
        if kind.table is ALERT_SUBSCRIPTIONS and not is_off:
            return False
        dates = (value.strip('=" ') for name, value in fields.items() if kind.fields.get(name) is Value.MOMENT)
        newest = max((moment for date in dates for moment in _readings(date) if moment), default=None)
        return newest is not None and newest < self.cutoffs[kind.table.name]

    def scrubbed(self, text: str) -> str:
        return text

    scrubbed_name = scrubbed


def _readings(date: str) -> tuple[datetime | None, ...]:
    day_first, month_first, year_first = readings_in_each_order(date)
    return day_first, month_first, year_first if year_first and year_first <= clock.now() else None
