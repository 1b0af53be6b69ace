"""The user's own rows for the vocabularies."""

from functools import lru_cache
from pathlib import Path

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.versions import override_files
from job_assets.ingest.reading.tables import read_small_table
from job_assets.parsers.vocabulary import BUILT_IN, VOCABULARY_FILES, Vocabularies


def vocabularies_of(home: Home) -> Vocabularies:
    """The packaged vocabularies with the files in the home's `overrides/` laid over them."""
    return _vocabularies(override_files(home))


@lru_cache(maxsize=4)
def _vocabularies(overrides: tuple[tuple[Path, str], ...]) -> Vocabularies:

    known = sorted(VOCABULARY_FILES)
    rows = {}
    for path, _ in overrides:
        if path.stem not in known:
            raise JobAssetsError(f"{path} overrides no vocabulary. Name it after one of: {', '.join(known)}.")
        rows[path.stem] = read_small_table(path, BUILT_IN.rows(path.stem).columns)
    return Vocabularies(rows) if rows else BUILT_IN
