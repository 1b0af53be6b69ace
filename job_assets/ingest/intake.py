"""Takes files into raw: unpacks them, recognises them, and files each under a partition."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from uuid import uuid4

import polars as pl
from msgspec.structs import replace

from job_assets.core import clock
from job_assets.core.errors import InputError
from job_assets.ingest.dating import Dating
from job_assets.ingest.declaration import Source
from job_assets.ingest.erasure.gate import store_input
from job_assets.ingest.mapping.choosing import Chooser, earlier_corrections
from job_assets.ingest.mapping.layouts import layout_of
from job_assets.ingest.mapping.repeats import Repeats
from job_assets.ingest.mapping.table_ids import TableIds
from job_assets.ingest.overrides import vocabularies_of
from job_assets.ingest.reading.archives import Member, is_clutter, members
from job_assets.ingest.reading.dates import DateOrder
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.limits import BATCH_BYTES
from job_assets.ingest.recognition import Match, match_with
from job_assets.ingest.registry import sources
from job_assets.storage.erasure_list import ErasureList
from job_assets.storage.integrity import REMEDY, DamagedInputError, is_intact
from job_assets.storage.lake import Lake
from job_assets.storage.raw import RawInput, raw_ids, read_input, read_inputs, remove_input
from job_assets.storage.staged import put_changed_input

# Prose may quote a source's header, so beside other files it is not even tried.
_PROSE = re.compile(r"(?i)\.(md|pdf|docx?)$")
_COMPANION = re.compile(rf"{_PROSE.pattern}|(read_?me|schema)[^/]*$|(^|/)(licen[cs]e|notes?)(\.txt)?$")


@dataclass(frozen=True)
class Options:
    source: Source | None = None
    partition: str | None = None
    as_of: datetime | None = None
    date_order: DateOrder | None = None
    encoding: str | None = None
    corrections: Mapping[str, str] = field(default_factory=dict)  # the column of each field that `--map` names
    preview: Callable[[RawInput, Document], pl.DataFrame] | None = None  # makes it a dry run, which stores nothing


@dataclass(frozen=True)
class Taken:
    raw: RawInput
    filed_by: str | None  # None if raw had these bytes already, and they stay where they were
    is_seen_again: bool = False
    first_rows: pl.DataFrame | None = None  # in a dry run
    offered_as: str = ""  # the name that it came under this time, if raw had these bytes already


@dataclass(frozen=True)
class Refused:
    file: str
    reason: str
    is_harmless: bool = False  # a read-me or a schema, in a folder or archive whose data was taken

    def __str__(self) -> str:
        return f"{self.file} was refused. {self.reason}"


def files_under(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(p for p in path.rglob("*") if p.is_file() and not is_clutter(p.relative_to(path).as_posix()))


def content_id(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()[:32]


class Intake:
    def __init__(self, lake: Lake, options: Options) -> None:
        self.lake, self.options = lake, options

    def take(self, paths: Iterable[Path]) -> list[Taken | Refused]:
        # One at a time, so that two loads of the same bytes cannot file them under two partitions.
        with self.lake.lock("raw"), self.lake.home.scratch() as self.scratch:
            self.erasures = ErasureList.read(self.lake.store)
            self.filed: dict[str, list[tuple[str, str]]] = defaultdict(list)
            for source in sources():
                for partition, ids in raw_ids(self.lake, source).items():
                    for input_id in ids:
                        self.filed[input_id].append((source, partition))
            self.table_ids, self.repeats = TableIds(self.lake), Repeats(self.lake)
            self.chooser = Chooser(
                self.options.source,
                self.options.corrections,
                earlier_corrections(self.lake),
                vocabularies_of(self.lake.home),
            )
            self.is_one_file = isinstance(paths, Sequence) and len(paths) == 1 and paths[0].is_file()
            return [outcome for path in paths for outcome in self._take_path(path)]

    def _take_path(self, path: Path) -> list[Taken | Refused]:
        outcomes = [outcome for file in files_under(path) for outcome in self._take_file(file, path.name)]
        if any(isinstance(outcome, Taken) for outcome in outcomes):
            return [
                Refused(o.file, o.reason, bool(_COMPANION.search(o.file))) if isinstance(o, Refused) else o
                for o in outcomes
            ]
        return outcomes

    def _take_file(self, path: Path, asked_for: str) -> list[Taken | Refused]:
        outcomes: list[Taken | Refused] = []
        try:
            modified_at = clock.from_epoch(path.stat().st_mtime)
            for member in members(path):
                if member.name != asked_for and _PROSE.search(member.name):
                    outcomes.append(Refused(member.name, "It is a document, not data."))
                    continue
                outcomes.append(self._take_member(member, member.modified_at or modified_at))
        except InputError as error:
            outcomes.append(Refused(path.name, str(error)))
        except (FileNotFoundError, PermissionError) as error:
            outcomes.append(Refused(str(path), f"It cannot be read: {error.strerror}."))
        return outcomes

    def _take_member(self, member: Member, modified_at: datetime) -> Taken | Refused:
        copy, saved_at = self.scratch / uuid4().hex, min(modified_at, clock.now())
        with ExitStack() as cleanup, ThreadPoolExecutor(1) as pool:
            cleanup.callback(copy.unlink, missing_ok=True)
            place: Callable[[], _Place] = partial(self._place, member.name, copy, saved_at)
            if member.path and member.packed_bytes > BATCH_BYTES:
                # Reading its dates takes about as long as the copy, so that reads the original meanwhile.
                place = pool.submit(self._place, member.name, member.path, saved_at).result
            try:
                input_id = self.erasures.identity_of(content_id(copied(member, copy)))
                if input_id in self.filed and not self.options.preview:
                    return self._taken_before(input_id, member.name, copy, saved_at)
                placed = place()
                document = Document(copy, placed.encoding)
                mapping = self.table_ids.settled(document, placed.match, input_id, member.name)
            except InputError as error:
                return Refused(member.name, str(error))
            raw = RawInput(
                id=input_id,
                source=placed.match.source.name,
                partition=placed.partition,
                file=member.name.encode(errors="replace").decode(),
                layout=placed.match.layout.name,
                size=copy.stat().st_size,
                observed_at=placed.observed_at,
                saved_at=None if self.options.as_of or placed.observed_at == saved_at else saved_at,
                loaded_at=clock.now(),
                date_order=self.options.date_order,
                encoding=placed.encoding,
                mapping=mapping,
            )
            if preview := self.options.preview:
                return Taken(raw, placed.filed_by, first_rows=preview(raw, document))
            raw = self.repeats.settled(document, placed.match, raw)
            self.table_ids.add(store_input(self.lake, raw, [copy]))
        self.filed[raw.id].append((raw.source, raw.partition))
        return Taken(raw, placed.filed_by)

    def _taken_before(self, input_id: str, name: str, path: Path, saved_at: datetime) -> Taken:
        # It is in two partitions if a move was killed.
        copies = [read_input(self.lake, *place, input_id) for place in self.filed[input_id]]
        before = max(copies, key=lambda raw: raw.loaded_at)
        if not is_intact(self.lake.store, before):
            raise InputError(f"{DamagedInputError(self.lake.store, before)} {REMEDY}")
        raw = sighted = self._sighted_again(before, name, path, saved_at)
        if self.options.corrections:
            raw = self._corrected(raw, Document(path, self.options.encoding or raw.encoding))
        if self.options.date_order:
            raw = replace(raw, date_order=self.options.date_order)
        if self.options.encoding:
            raw = replace(raw, encoding=Document(path, self.options.encoding).text_encoding)
        if self.options.partition and self.options.partition != raw.partition:
            partition = sources()[raw.source].period.checked(self.options.partition)
            raw = replace(raw, partition=partition, loaded_at=clock.now())
        is_moved = raw.partition != before.partition
        if raw != before:
            put_changed_input(self.lake, raw, before.data_keys if is_moved else ())
        for other in copies:
            if other.partition != raw.partition:
                remove_input(self.lake, other)
        self.filed[input_id] = [(raw.source, raw.partition)]
        return Taken(raw, "--partition" if is_moved else None, sighted != before, offered_as=name)

    def _corrected(self, raw: RawInput, document: Document) -> RawInput:
        match = self.chooser.match(document)
        if match.source.name != raw.source:
            raise InputError(f"It is loaded as {raw.source}. Unload it, and then load it with --map.")
        mapping = self.table_ids.settled(document, match, raw.id, raw.file)
        if mapping and raw.mapping:
            mapping = replace(mapping, variants=raw.mapping.variants)
        if mapping == raw.mapping:
            return raw
        return replace(raw, layout=match.layout.name, mapping=mapping, loaded_at=clock.now())

    def _sighted_again(self, raw: RawInput, name: str, path: Path, saved_at: datetime) -> RawInput:
        if as_of := self._as_of:
            first, *again = (*(moment for moment in raw.sightings if moment < as_of), as_of)
            return replace(raw, observed_at=first, seen_again=tuple(again), saved_at=None)
        # Loading one file again says that it holds now. Loading many again must keep them in their order.
        saved_at = clock.now() if self.is_one_file else saved_at
        last = raw.saved_at or raw.sightings[-1]
        if saved_at <= last:
            return raw
        source, document = sources()[raw.source], Document(path, raw.encoding)
        match = match_with(document, source, layout_of(source, raw))
        observed_at = Dating(name, document, match, raw.date_order).observed_at(saved_at)
        others = (other for other in read_inputs(self.lake, raw.source) if other.id != raw.id)
        is_later_day = source.lists_open_jobs and observed_at.date() > raw.sightings[-1].date()
        if observed_at < raw.sightings[-1] or not (is_later_day or any(other.rank > raw.rank for other in others)):
            return raw
        return replace(
            raw,
            seen_again=tuple(sorted({*raw.seen_again, observed_at} - {raw.observed_at})),
            saved_at=None if observed_at == saved_at else saved_at,
        )

    @property
    def _as_of(self) -> datetime | None:
        return self.options.as_of and min(clock.as_utc(self.options.as_of), clock.now())

    def _place(self, name: str, path: Path, saved_at: datetime) -> "_Place":
        document = Document(path, self.options.encoding)
        match = self.chooser.match(document)
        dating = Dating(name, document, match, self.options.date_order)
        observed_at = self._as_of or dating.observed_at(saved_at)
        if self.options.partition:
            filing = match.source.period.checked(self.options.partition), "--partition"
        else:
            filing = dating.partition(observed_at)
        return _Place(match, document.text_encoding, observed_at, *filing)


@dataclass(frozen=True)
class _Place:
    match: Match
    encoding: str | None
    observed_at: datetime
    partition: str
    filed_by: str


def copied(member: Member, target: Path) -> Iterator[bytes]:
    with target.open("wb") as file:
        for chunk in member.chunks():
            file.write(chunk)
            yield chunk
