"""Finds the sources, by discovery and among other packages' entry points, since they build on this package."""

import re
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from types import ModuleType

from job_assets.core.discovery import modules_of
from job_assets.core.errors import JobAssetsError
from job_assets.ingest.declaration import Source

ENTRY_POINTS = "job_assets.sources"


@cache
def _modules() -> dict[Source, str]:
    """A source that one module imports from another belongs to the first in which it is found."""
    found: dict[Source, str] = {}
    for module in (*modules_of("job_assets.sources"), *map(_plugged_in, entry_points(group=ENTRY_POINTS))):
        for source in (value for value in vars(module).values() if isinstance(value, Source) and value not in found):
            if any(other.name == source.name for other in found) or not re.fullmatch("[a-z][a-z0-9_]*", source.name):
                raise JobAssetsError(
                    f"{module.__name__} declares the source {source.name!r}. Give it a name that no other source has, "
                    "of small letters, digits and underscores."
                )
            found[source] = module.__name__
    return found


def _plugged_in(entry: EntryPoint) -> ModuleType:
    """Going on without it would leave its rows out of date unnoticed."""
    try:
        return import_module(entry.module)
    except Exception as error:
        package = entry.dist.name if entry.dist else entry.module
        raise JobAssetsError(
            f"The source {entry.name} cannot be loaded ({type(error).__name__}: {error}). Mend or uninstall {package}."
        ) from error


@cache
def sources() -> dict[str, Source]:
    return {source.name: source for source in sorted(_modules(), key=lambda each: each.name)}


def module_of(source: Source) -> str:
    return _modules()[source]


def source_named(name: str) -> Source:
    if name not in sources():
        raise JobAssetsError(f"There is no source {name!r}. The sources are: {', '.join(sources())}.")
    return sources()[name]
