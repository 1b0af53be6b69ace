"""Finds the sources. They build on this package, so it knows them only by discovery."""

from functools import cache

from job_assets.core.discovery import modules_of
from job_assets.core.errors import JobAssetsError
from job_assets.ingest.declaration import Source


@cache
def _modules() -> dict[Source, str]:
    """A source that one module imports from another belongs to the first in which it is found."""
    found = ((value, module.__name__) for module in modules_of("job_assets.sources") for value in vars(module).values())
    declared = [(value, name) for value, name in found if isinstance(value, Source)]
    return dict(reversed(declared))


@cache
def sources() -> dict[str, Source]:
    return {source.name: source for source in sorted(_modules(), key=lambda each: each.name)}


def module_of(source: Source) -> str:
    return _modules()[source]


def source_named(name: str) -> Source:
    if name not in sources():
        raise JobAssetsError(f"There is no source {name!r}. The sources are: {', '.join(sources())}.")
    return sources()[name]
