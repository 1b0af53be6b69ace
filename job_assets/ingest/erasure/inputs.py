"""One raw input without the selected records. It keeps its id, and every other record keeps its number."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import msgspec
import polars as pl

from job_assets.core.errors import InputError
from job_assets.ingest.declaration import Layout, RowKind, Source
from job_assets.ingest.erasure.rewriting import Rewrite
from job_assets.ingest.erasure.scanning import is_clear_of
from job_assets.ingest.erasure.selections import Selection
from job_assets.ingest.fields import FieldReader
from job_assets.ingest.mapping.layouts import layout_of
from job_assets.ingest.reading.dates import DateOrder, DateOrders
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.rows import REASON
from job_assets.ingest.recognition import Match, layouts_of, recognise
from job_assets.ingest.registry import sources
from job_assets.ingest.typed import as_text_fields, as_typed_fields
from job_assets.storage.compression import compressed, decompressed
from job_assets.storage.integrity import downloaded_pages, require_whole, revision_of
from job_assets.storage.raw import RawInput, checksums_of
from job_assets.storage.store import Store


@dataclass(frozen=True)
class Rewritten:
    raw: RawInput
    pages: list[Path]
    removed: int


def _layout_of(raw: RawInput) -> tuple[Source, Layout] | None:
    if raw.mapping:
        return sources()[raw.source], layout_of(sources()[raw.source], raw)
    known = layouts_of(sources().values())
    return next(((s, layout) for s, layout in known if (s.name, layout.name) == (raw.source, raw.layout)), None)


def _kind_of(raw: RawInput) -> RowKind | None:
    found = _layout_of(raw)
    return found[0].kind_of(found[1]) if found else None


def is_covered(raw: RawInput, selection: Selection) -> bool:
    return selection.covers(_kind_of(raw))


def _is_public(raw: RawInput) -> bool:
    if kind := _kind_of(raw):
        return not kind.table.private
    return raw.source in sources() and not sources()[raw.source].is_private


def _rewrite(document: Document, raw: RawInput, selection: Selection, target: Path) -> Rewrite:
    if is_clear_of(document, selection):
        return Rewrite(document, None, selection, _is_public(raw))
    return Rewrite(document, _match(document, raw), selection, _is_public(raw)).write(target)


def rewritten_from(store: Store, raw: RawInput, selection: Selection, scratch: Path) -> Rewritten | None:
    """Reads past the cache, so that looking for a person leaves no copy of them."""
    pages = downloaded_pages(store, raw, scratch)
    if changed := rewritten(raw, pages, selection, scratch):
        # The new pages get checksums of their own, which would pass the damage off as whole.
        require_whole(store, raw, pages)
    return changed


def rewritten(raw: RawInput, pages: Sequence[Path], selection: Selection, scratch: Path) -> Rewritten | None:
    """None if nothing is selected. The pages that are given stay as they are."""
    documents = [Document(decompressed(page, scratch), raw.encoding) for page in pages]
    targets = [scratch / f"rewritten-{number}" for number in range(len(pages))]
    rewrites = [_rewrite(d, raw, selection, t) for d, t in zip(documents, targets, strict=True)]
    file, board = selection.scrubbed_name(raw.file), raw.board and selection.scrubbed_name(raw.board)
    mapping = raw.mapping and raw.mapping.renamed(selection.scrubbed)
    if (file, board, mapping) == (raw.file, raw.board, raw.mapping) and not any(each.is_changed for each in rewrites):
        return None
    kept: list[Path] = []
    erased, numbers = list(raw.erased), raw.record_numbers()
    # The rows that go may be the only ones that showed how the file's dates are read.
    orders = DateOrders({raw.id: DateOrder(raw.date_order)} if raw.date_order else {}, None)
    for rewrite, target in zip(rewrites, targets, strict=True):
        if not rewrite.is_changed:
            shutil.copyfile(rewrite.document.path, target)
        if rewrite.is_public:  # it loses no row
            kept.append(target)
            continue
        before = _rows(rewrite.document, raw, selection, orders)
        after = _rows(Document(target, raw.encoding), raw, selection, orders) if rewrite.is_changed else before
        numbered = list(islice(numbers, len(before or ())))
        erased += (numbered[position] for position in _missing(before or [], after or []))
        # A page that has lost its last record is one that no layout would recognise.
        if not (before and after == []) and not _is_empty_json(target):
            kept.append(target)
    size = sum(page.stat().st_size for page in kept)
    kept = list(map(compressed, kept)) if raw.is_live else kept
    changed = msgspec.structs.replace(
        raw,
        file=file,
        board=board,
        mapping=mapping,
        pages=len(kept),
        size=size,
        revision=revision_of(kept),
        checksums=checksums_of(kept),
        erased=tuple(sorted(erased)),
        # The erased record may have been the only one that showed it.
        date_order=orders.of(raw.id),
    )
    return Rewritten(changed, kept, sum(rewrite.removed for rewrite in rewrites))


def _is_empty_json(page: Path) -> bool:
    with page.open("rb") as file:
        return file.read(1024).strip() in (b"", b"[]", b"\xef\xbb\xbf")


def _match(document: Document, raw: RawInput) -> Match | None:
    with suppress(InputError):
        if found := _layout_of(raw):
            return recognise(document, [found], is_named=True)
    return None


def _rows(document: Document, raw: RawInput, selection: Selection, orders: DateOrders) -> list[int] | None:
    """A hash of each row as staging reads it, whatever is masked in it. None if it cannot be read."""
    match = _match(document, raw)
    if match is None:
        return None
    kind, hashes = match.source.kind_of(match.layout), []
    try:
        for frame in FieldReader(document, match):
            text = pl.concat_str(list(match.layout.fields), separator="\t", ignore_nulls=True)
            texts = frame.select(pl.coalesce(REASON, text)).to_series()
            hashes += [hash(selection.scrubbed(row)) for row in texts]
            with suppress(InputError):
                fields = as_text_fields(frame.with_columns(load_id=pl.lit(raw.id)), match.layout, kind)
                as_typed_fields(fields, match.layout, kind, orders)
    except InputError:
        return None
    return hashes


def _missing(before: Sequence[int], after: Sequence[int]) -> Iterator[int]:
    """The positions in `before` of the rows that `after` lacks."""
    found = 0
    for position, row in enumerate(before):
        has_rows_to_spare = len(before) - position > len(after) - found
        if has_rows_to_spare and (found == len(after) or row != after[found]):
            yield position
        else:
            found += 1
