"""Finds the sources. They build on this package, so it knows them only by discovery."""

from functools import cache

from job_assets.core.discovery import declared_in
from job_assets.core.errors import JobAssetsError
from job_assets.ingest.declaration import Source


@cache
def sources() -> dict[str, Source]:
    declared = declared_in("job_assets.sources", Source)
    return {source.name: source for source in sorted(declared, key=lambda each: each.name)}


def source_named(name: str) -> Source:
    if name not in sources():
        raise JobAssetsError(f"There is no source {name!r}. The sources are: {', '.join(sources())}.")
    return sources()[name]
