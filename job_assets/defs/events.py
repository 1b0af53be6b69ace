"""What a step tells Dagster, as plain data. An asset and a command tell it the same."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from job_assets.core.model.declaration import Table
    from job_assets.ingest.declaration import Source

Key = list[str]
LISTED_ROWS = 50


@dataclass(frozen=True)
class Made:
    key: Key
    metadata: dict[str, Any]  # a list of dictionaries is shown as a table
    partition: str | None = None
    version: str | None = None
    lineage: dict[str, list[tuple[Key, str]]] = field(default_factory=dict)  # what each column is made from


@dataclass(frozen=True)
class Checked:
    key: Key
    name: str
    passed: bool
    description: str
    metadata: dict[str, Any] = field(default_factory=dict)
    partition: str | None = None
    only_warns: bool = False


@dataclass(frozen=True)
class Said:
    text: str
    level: Literal["INFO", "WARNING"] = "INFO"


@dataclass(frozen=True)
class Failed:
    """Fails the run when it ends. What follows still happens."""

    text: str


Event = Made | Checked | Said | Failed


def raw_key(source: "Source") -> Key:
    return ["raw", source.name]


def staged_key(source: "Source") -> Key:
    return ["staged", source.name]


def feed_key(source: "Source") -> Key:
    return ["feed", source.name]


def table_key(table: "Table") -> Key:
    return table.qualified_name.split(".")
