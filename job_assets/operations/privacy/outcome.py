"""What an erasure did, and what it could not do."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from job_assets.core.errors import JobAssetsError


@dataclass
class Outcome:
    is_dry_run: bool = False
    records: Counter[str] = field(default_factory=Counter)  # removed, by place
    files: Counter[str] = field(default_factory=Counter)  # changed, by place
    unreached: list[str] = field(default_factory=list)

    def count(self, place: str, records: int) -> None:
        self.records[place] += records
        self.files[place] += 1

    @contextmanager
    def attempt(self, what: str) -> Iterator[None]:
        """A failure here is noted, and the erasure goes on to the other places."""
        try:
            yield
        except (JobAssetsError, OSError) as error:
            # A file's name need not be valid UTF-8, and the audit log must be.
            self.unreached.append(f"{what}: {error}".encode(errors="replace").decode())

    def rows(self) -> list[tuple[str, int, int]]:
        return [(place, files, self.records[place]) for place, files in self.files.items()]

    def require_complete(self) -> None:
        if self.unreached:
            listed = "".join(f"\n  {problem}" for problem in self.unreached)
            raise JobAssetsError(f"These were not reached, and may still hold the records:{listed}\nRun this again.")
