"""One module for each source: how to recognise it and how to map its fields."""

from functools import cache

from job_assets.core.discovery import declared_in
from job_assets.core.errors import JobAssetsError
from job_assets.ingest.declaration import Source


@cache
def sources() -> dict[str, Source]:
    return {source.name: source for source in declared_in(__name__, Source)}


def source_named(name: str) -> Source:
    if name not in sources():
        raise JobAssetsError(f"There is no source {name!r}. The sources are: {', '.join(sources())}.")
    return sources()[name]
