"""Stages inputs of one layout together: reads them in turn, and cleans and writes them on other threads."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from uuid import uuid4

import msgspec
import polars as pl

from job_assets.core import progress
from job_assets.core.errors import InputError
from job_assets.core.model.audit import REJECTS
from job_assets.ingest.declaration import Context
from job_assets.ingest.fields import FieldReader
from job_assets.ingest.mapping.choosing import Chooser
from job_assets.ingest.postings import EARLIER_SIGHTINGS
from job_assets.ingest.reading.dates import DateOrder, DateOrders
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.limits import BATCH_BYTES
from job_assets.ingest.recognition import recognise
from job_assets.ingest.typed import as_text_fields, as_typed_fields
from job_assets.parsers.keys import integer_keys
from job_assets.storage.integrity import plain_pages
from job_assets.storage.lake import Lake
from job_assets.storage.parquet import DataFile, write_parquet
from job_assets.storage.raw import RawInput
from job_assets.storage.staged import Batch, Check, Finding, Load, new_staged_key
from job_assets.warehouse.cleaning import SAMPLES, Cleaned, cleaned, note_left_out
from job_assets.warehouse.contents import KnownContents

# Each holds one batch in memory. More gain little, since the steps that parse a batch run side by side too.
CLEANING_THREADS = 2


class Checks(msgspec.Struct, forbid_unknown_fields=True):
    """[checks] in the settings file."""

    max_rejected_share: float = 0.25


# In a short file a few bad rows are a large share, and are still no sign that the layout has changed.
_TOLERATED_REJECTS = 3
# The first that a rejected record has tells it from one read to the next, while its other fields may change daily.
_NAMING_FIELDS = ("remote_id_on_provider", "id", "remote_url", "title")


class MassRejectionError(InputError):
    def __init__(self, load: Load) -> None:
        worst = max((f for f in load.findings if f.check is Check.SCHEMA), key=lambda finding: finding.count)
        super().__init__(
            f"{load.rows_rejected:,} of its {load.rows_read:,} rows cannot be used, so none was loaded. "
            f"Most often: {worst}."
        )
        self.load = load


@dataclass(frozen=True)
class _Written:
    partition: str
    table: str
    path: Path
    rows: int


def stage_batch(
    lake: Lake, context: Context, inputs: Sequence[RawInput], versions: dict[str, str], contents: Sequence[Path]
) -> list[Batch]:
    """One for each partition. `contents` has the files of those that are staged already.

    Raises InputError, with nothing stored, if any of the inputs is unusable.
    """
    table = context.source.kind_of(context.layout).table
    loads = {raw.id: Load(raw) for raw in inputs}
    written: list[_Written] = []
    with lake.home.scratch() as scratch:
        for result, files in _cleaned_parts(lake, context, loads, KnownContents(contents), scratch):
            written += files
            _note_rejects(result.tables[REJECTS.name], loads)
            for load_id, finding in result.findings:
                _add(loads[load_id].findings, finding)
        _count_distinct([file.path for file in written if file.table != REJECTS.name], table.key, loads)
        _refuse_mass_rejection(lake, loads)
        batches = {raw.partition: Batch([], {table.name: [], REJECTS.name: []}, versions) for raw in inputs}
        for load in loads.values():
            batches[load.raw.partition].loads.append(load)
        for file in written:
            stored = DataFile(new_staged_key(context.source.name, file.partition), file.rows)
            lake.store.put(file.path, stored.key)
            batches[file.partition].files.setdefault(file.table, []).append(stored)
    return list(batches.values())


def _cleaned_parts(
    lake: Lake, context: Context, loads: dict[str, Load], known: KnownContents, scratch: Path
) -> Iterator[tuple[Cleaned, list[_Written]]]:
    kind = context.source.kind_of(context.layout)
    partition = pl.col("load_id").replace_strict({load.raw.id: load.raw.partition for load in loads.values()})
    given = {load.raw.id: DateOrder(load.raw.date_order) for load in loads.values() if load.raw.date_order}
    orders = DateOrders(given, context.layout.date_order)

    def clean_and_write(texts: pl.DataFrame, typed: pl.DataFrame) -> tuple[Cleaned, list[_Written]]:
        result = cleaned(texts, typed, context, known)
        return result, [
            _Written(str(key), name, write_parquet(rows, scratch / uuid4().hex), rows.height)
            for name, frame in result.tables.items()
            for key, rows in _split(frame, partition)
        ]

    size = max(1, sum(load.raw.size for load in loads.values()))
    running: deque[Future[tuple[Cleaned, list[_Written]]]] = deque()
    with ThreadPoolExecutor(CLEANING_THREADS) as pool:
        for number, part in enumerate(_parts(lake, context, loads)):
            # Typing stays in order, since an earlier part can settle how a later one's dates are read.
            texts = as_text_fields(part, context.layout, kind)
            running.append(pool.submit(clean_and_write, texts, as_typed_fields(texts, context.layout, kind, orders)))
            # The first part runs alone, so that vocabularies are compiled once.
            if len(running) >= CLEANING_THREADS or number == 0:
                yield running.popleft().result()
            progress.report(context.source.name, part.height, min(1, (number + 1) * BATCH_BYTES / size))
        yield from (future.result() for future in running)


def _split(frame: pl.DataFrame, by: pl.Expr) -> Iterator[tuple[object, pl.DataFrame]]:
    """Rows come in the order of their partitions, so each is a slice, and no text is copied."""
    start = 0
    for count, key in frame.select(by.rle()).to_series().struct.unnest().iter_rows() if frame.height else ():
        yield key, frame.slice(start, count)
        start += count


def _parts(lake: Lake, context: Context, loads: dict[str, Load]) -> Iterator[pl.DataFrame]:
    """Small inputs and pages share a part, since cleaning has a fixed cost that is far above that of reading."""
    part: list[pl.DataFrame] = []
    size = 0.0
    for frame in (frame for load in loads.values() for frame in _numbered(lake, context, load)):
        part.append(frame)
        size += frame.estimated_size()
        if size >= BATCH_BYTES:
            yield with_input_columns(part, loads)
            part, size = [], 0
    if part:
        yield with_input_columns(part, loads)


def _numbered(lake: Lake, context: Context, load: Load) -> Iterator[pl.DataFrame]:
    unknown: set[str] = set()
    numbering = load.raw.record_numbers()
    for page in plain_pages(lake, load.raw):
        document = Document(page, load.raw.encoding)
        reader = FieldReader(document, recognise(document, [(context.source, context.layout)], is_named=True))
        Chooser(vocabularies=context.vocabularies).check_for_people(document, reader.match)
        for frame in reader:
            if frame.height:
                numbers = pl.int_range(load.rows_read + 1, load.rows_read + 1 + frame.height, eager=True)
                if load.raw.erased:
                    numbers = pl.Series(list(islice(numbering, frame.height)), dtype=pl.Int64)
                load.rows_read += frame.height
                yield frame.with_columns(load_id=pl.lit(load.raw.id), record_number=numbers)
        unknown |= reader.unknown_columns
        note_left_out(load, reader.left_out, context)
    if not load.rows_read and not load.raw.is_live and not load.raw.revision:
        raise InputError("It has a header but no rows.")
    load.findings.extend(Finding(Check.COLUMNS, name[:80], "is not a known column", 1) for name in sorted(unknown)[:50])


def with_input_columns(frames: list[pl.DataFrame], loads: dict[str, Load]) -> pl.DataFrame:
    inputs = pl.DataFrame(
        [
            {
                "load_id": raw.id,
                "file": raw.file,
                "partition_key": raw.partition,
                EARLIER_SIGHTINGS: raw.sightings[:-1],
                "observed_at": raw.sightings[-1],
                "loaded_at": raw.loaded_at,
                "read_board": raw.board,
                "is_live": raw.is_live,
                "is_complete": raw.is_complete,
            }
            for raw in (load.raw for load in loads.values())
        ],
        schema_overrides={"read_board": pl.String, EARLIER_SIGHTINGS: pl.List(pl.Datetime("us"))},
    )
    part = pl.concat(frames, rechunk=True)
    return part.hstack(part.select("load_id").join(inputs, on="load_id", maintain_order="left").drop("load_id"))


def _note_rejects(rejects: pl.DataFrame, loads: dict[str, Load]) -> None:
    names = pl.coalesce(pl.col("record").str.json_path_match(f"$.{field}") for field in _NAMING_FIELDS)
    for (load_id,), own in rejects.group_by("load_id"):
        load = loads[str(load_id)]
        load.rows_rejected += own.height
        if load.raw.is_complete:
            load.rejected_keys += integer_keys(own.select(names)).to_list()


def _add(findings: list[Finding], new: Finding) -> None:
    for old in findings:
        if (old.check, old.column, old.problem) == (new.check, new.column, new.problem):
            old.count += new.count
            old.samples = (old.samples + new.samples)[:SAMPLES]
            return
    findings.append(new)


def _count_distinct(paths: list[Path], key: tuple[str, ...], loads: dict[str, Load]) -> None:
    if paths:
        keys = pl.concat(pl.scan_parquet(path, glob=False).select(*dict.fromkeys(("load_id", *key))) for path in paths)
        for load_id, count in keys.unique().group_by("load_id").len().collect().iter_rows():
            loads[load_id].rows_loaded = count


def _refuse_mass_rejection(lake: Lake, loads: dict[str, Load]) -> None:
    share = lake.home.section("checks", Checks).max_rejected_share
    for load in loads.values():
        rows = load.rows_read + len(load.raw.erased)
        is_all = load.rows_rejected == rows > 0
        if is_all or load.rows_rejected > max(_TOLERATED_REJECTS, share * rows):
            raise MassRejectionError(load)
