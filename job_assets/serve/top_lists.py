"""The top occupations and states among the certified rows of one disclosure file, with no warehouse."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from job_assets.core.errors import InputError
from job_assets.ingest.fields import FieldReader
from job_assets.ingest.filings.layouts import LAYOUTS
from job_assets.ingest.filings.values import SHIFTED, is_shifted, status_of
from job_assets.ingest.reading.archives import members
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.rows import REASON
from job_assets.ingest.reading.values import tidied
from job_assets.ingest.recognition import recognise
from job_assets.serve.exports import csv_cell
from job_assets.sources.visas.h1b import H1B

_REQUIRED = ("status", "occupation_title", "worksite_state")
_READ = (*_REQUIRED, "withdrawn_flag")
_BATCHES_COUNTED_AT_ONCE = 16


@dataclass
class Tally:
    rows: int = 0
    certified: int = 0
    occupations: Counter[str | None] = field(default_factory=Counter)
    states: Counter[str | None] = field(default_factory=Counter)
    rejected: Counter[str] = field(default_factory=Counter)  # by reason


def tally(path: Path) -> Tally:
    """Counts the rows as they stand: a repeated case counts again, and names are trimmed and otherwise as written."""
    counts = Tally()
    for document in _documents(path):
        for group in _groups(document).iter_rows(named=True):
            rows, reason, state = group["rows"], group[REASON], group["worksite_state"]
            counts.rows += rows
            if reason or is_shifted(state):
                counts.rejected[reason or SHIFTED] += rows
            elif status_of(group["status"], group.get("withdrawn_flag")) == "certified":
                counts.certified += rows
                counts.occupations[group["occupation_title"]] += rows
                counts.states[state] += rows
    if 2 * counts.rejected.total() > counts.rows:
        ((reason, _),) = counts.rejected.most_common(1)
        raise InputError(
            f"{counts.rejected.total():,} of its {counts.rows:,} rows cannot be used. The usual row {reason}."
        )
    return counts


def top_list(heading: str, counts: Counter[str | None], certified: int, top: int) -> str:
    """A blank name counts towards the shares and is not listed."""
    ranked = sorted((-count, name) for name, count in counts.items() if name)[:top]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";", lineterminator="\n")
    writer.writerow([heading, "NUMBER_CERTIFIED_APPLICATIONS", "PERCENTAGE"])
    writer.writerows([csv_cell(name), -negated, _percentage(-negated, certified)] for negated, name in ranked)
    return text.getvalue()


def _percentage(count: int, total: int) -> str:
    """Rounded half up, which floats and `round` would not do."""
    tenths = (2000 * count + total) // (2 * total)
    return f"{tenths // 10}.{tenths % 10}%"


def _documents(path: Path) -> Iterator[Document]:
    for member in members(path):
        if member.path:
            yield Document(member.path)
            continue
        with TemporaryDirectory() as folder:
            unpacked = Path(folder, "input")
            with unpacked.open("wb") as file:
                file.writelines(member.chunks())
            yield Document(unpacked)


def _groups(document: Document) -> pl.DataFrame:
    """Each combination of `_READ` and REASON, and how many rows have it."""
    layouts = [(H1B, replace(layout, signature=_REQUIRED, hints=())) for layout in LAYOUTS]
    match = recognise(document, layouts, is_named=True)
    names = [name for name in _READ if name in match.layout.fields]
    # A frame's strings would keep the whole of each block of the file in memory.
    counted: Counter[tuple[str | None, ...]] = Counter()
    batches = iter(FieldReader(document, match, only=names))
    while some := list(islice(batches, _BATCHES_COUNTED_AT_ONCE)):
        groups = pl.concat(some).group_by(*names, REASON).len()
        counted.update(dict(zip(groups.drop("len").iter_rows(), groups["len"], strict=True)))
    groups = pl.DataFrame(list(counted), dict.fromkeys((*names, REASON), pl.String), orient="row")
    return tidied(groups, names, match.layout.missing).with_columns(
        pl.col("occupation_title").fill_null(groups["occupation_title"].str.strip_chars()),
        rows=pl.Series(counted.values(), dtype=pl.Int64),
    )
