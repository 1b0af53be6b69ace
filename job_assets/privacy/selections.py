"""Which records an erasure takes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from job_assets.ingest.declaration import RowKind, Value
from job_assets.privacy.addresses import addresses_in, masked, masked_in_names
from job_assets.reading.dates import readings


class Selection(Protocol):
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

    def covers(self, kind: RowKind | None) -> bool:
        return kind is None or kind.table.private

    def takes(self, text: str, fields: Mapping[str, str], kind: RowKind | None) -> bool:
        # Another person's record stays, even if its notes name a forgotten one.
        return any(map(self.is_forgotten, addresses_in(fields.get("email", "")) or addresses_in(text)))

    def scrubbed(self, text: str) -> str:
        return masked(text, self.is_forgotten) if any(map(self.is_forgotten, addresses_in(text))) else text

    def scrubbed_name(self, text: str) -> str:
        return masked_in_names(text, self.is_forgotten)


@dataclass(frozen=True)
class Expired:
    cutoffs: Mapping[str, datetime]  # by table

    def covers(self, kind: RowKind | None) -> bool:
        return kind is not None and kind.table.name in self.cutoffs

    def takes(self, text: str, fields: Mapping[str, str], kind: RowKind | None) -> bool:
        """Only if every date in the record is too old, however it is read. A record without a date stays."""
        assert kind is not None
        dates = (value.strip('=" ') for name, value in fields.items() if kind.fields.get(name) is Value.MOMENT)
        newest = max((moment for date in dates for moment in readings(date) if moment), default=None)
        return newest is not None and newest < self.cutoffs[kind.table.name]

    def scrubbed(self, text: str) -> str:
        return text

    scrubbed_name = scrubbed
