"""A table whose first row is a job, so that its cells alone must show what each column is."""

from collections.abc import Iterable, Mapping

import polars as pl

from job_assets.ingest.mapping.evidence import holds
from job_assets.ingest.mapping.names import Names
from job_assets.ingest.mapping.sample import Columns, Sample, fields_named

_NEVER_NAMES = ("job_title", "town", "link", "past_day", "money", "essay")  # tests of values
# A list of people has titles and towns too.
_OF_POSTINGS = frozenset({"company_name", "description", "remote_url"})
_FEWEST_FIELDS = 3


def lacks_header(sample: Sample, names: Names) -> bool:
    """Whether the row that was taken for the header is a job."""
    known = tuple(name for name in sample.columns if names.read(name).is_known)
    if fields_named(known, names) > 2 or any(m.field == "title" for name in known for m in names.meanings(name)):
        return False
    return _is_like_rest((name, cells) for name, cells in sample.columns.items() if name and name not in known)


def is_plain(sample: Sample, columns: Columns) -> bool:
    """Whether the cells show that every row is a posting, the first too, and that none is a person."""
    read = {column for found in columns.values() for column in found}
    left = {column: cells for column, cells in sample.columns.items() if column not in read}
    has_fields = "title" in columns and len(columns) >= _FEWEST_FIELDS and bool(columns.keys() & _OF_POSTINGS)
    firsts = ((cells[0], cells[1:]) for cells in sample.columns.values() if cells.head(1).count())
    return has_fields and _is_like_rest(firsts) and not _may_name_people(left)


def _may_name_people(columns: Mapping[str, pl.Series]) -> bool:
    return any(holds(test, cells) for cells in columns.values() for test in ("person", "email", "phone"))


def _is_like_rest(columns: Iterable[tuple[str, pl.Series]]) -> bool:
    """Each is a first cell with those below it. A word above nothing but figures is a name."""
    pairs = [(pl.Series([first]), rest) for first, rest in columns]
    if any(holds("amount_or_day", rest) and not holds("figures", top) for top, rest in pairs):
        return False
    return any(holds(test, top) and holds(test, rest) for top, rest in pairs for test in _NEVER_NAMES)
