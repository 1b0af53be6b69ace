"""The top occupations and states among the certified rows of one disclosure file, with no warehouse."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from job_assets.errors import InputError
from job_assets.ingest.fields import FieldReader
from job_assets.ingest.filing_layouts import LAYOUTS
from job_assets.ingest.filing_values import SHIFTED, is_shifted, status_of
from job_assets.ingest.recognition import recognise
from job_assets.reading.archives import members
from job_assets.reading.document import Document
from job_assets.reading.rows import REASON
from job_assets.reading.values import tidied
from job_assets.sources.h1b import H1B

_REQUIRED = ("status", "occupation_title", "worksite_state")
_READ = (*_REQUIRED, "withdrawn_flag")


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
        for status, occupation, state, withdrawn_flag, reason, rows in _groups(document).iter_rows():
            counts.rows += rows
            if reason or is_shifted(state):
                counts.rejected[reason or SHIFTED] += rows
            elif status_of(status, withdrawn_flag) == "certified":
                counts.certified += rows
                counts.occupations[occupation] += rows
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
    writer.writerows([name, -negated, _percentage(-negated, certified)] for negated, name in ranked)
    return text.getvalue()


def _percentage(count: int, total: int) -> str:
    """Rounded half up, which floats and `round` would not do."""
    tenths = (2000 * count + total) // (2 * total)
    return f"{tenths // 10}.{tenths % 10}%"


def _documents(path: Path) -> Iterator[Document]:
    for member in members(path):
        with member.open() as stream:
            is_packed = not isinstance(stream, io.BufferedReader)
        if not is_packed:
            yield Document(path)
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
    columns = [name for name in (*_READ, REASON) if name in (*match.layout.fields, REASON)]
    nothing = pl.DataFrame(schema={**dict.fromkeys((*_READ, REASON), pl.String), "len": pl.UInt32})
    batches = (batch.group_by(columns).len() for batch in FieldReader(document, match, only=_READ))
    groups = pl.concat([nothing, *batches], how="diagonal").group_by(*_READ, REASON).agg(pl.col("len").sum())
    as_written = groups["occupation_title"].str.strip_chars()
    return tidied(groups, _READ, match.layout.missing).with_columns(pl.col("occupation_title").fill_null(as_written))
