"""What a publish did, whatever its target."""

from dataclasses import dataclass, field

from job_assets.errors import JobAssetsError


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


def refuse_other_lake(published_from: str, lake_id: str) -> None:
    if published_from != lake_id:
        raise JobAssetsError(
            "That database holds the star of another lake, which this publish would replace. "
            "Check JOB_ASSETS_HOME and the URL. If replacing it is what you want, run `job-assets publish --full`."
        )
