"""What a publish did, whatever its target."""

from dataclasses import dataclass, field

from job_assets.targets.names import READER_ROLE


@dataclass(frozen=True)
class TableOutcome:
    rows: int  # that it now has
    written: int = 0
    deleted: int = 0

    @property
    def is_changed(self) -> bool:
        return bool(self.written or self.deleted)


@dataclass(frozen=True)
class Outcome:
    tables: dict[str, TableOutcome]
    warnings: list[str] = field(default_factory=list)

    @property
    def written(self) -> int:
        return sum(table.written for table in self.tables.values())

    @property
    def deleted(self) -> int:
        return sum(table.deleted for table in self.tables.values())


UNCHANGED = "The star that was published before is whole, and the next publish will complete."
NO_READER_ROLE = f"This user may not create {READER_ROLE}. Have an administrator create it, and publish again."
