"""JSON records as rows of text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
import polars as pl

from job_assets.reading import limits
from job_assets.reading.document import Document, Format, parse_json
from job_assets.reading.rows import REASON, TEXT

Record = dict[str, Any]
BATCH_RECORDS = 10_000
LIST_SEPARATOR = "; "


@dataclass(frozen=True)
class Unreadable:
    reason: str
    text: str


def plain_records(document: Document) -> list[Any] | None:
    """The records of a document that is a bare array, or one object. None for JSON Lines and other formats."""
    if document.format is not Format.JSON:
        return None
    return document.json if isinstance(document.json, list) else [document.json]


def under(parsed: Any, *path: str) -> list[Record] | None:
    """The list at this path of an envelope, or None if there is none."""
    for step in path:
        parsed = parsed.get(step) if isinstance(parsed, dict) else None
    return parsed if isinstance(parsed, list) else None


def line_batches(document: Document, batch_bytes: int = limits.BATCH_BYTES) -> Iterator[list[Any]]:
    with document.open_text() as text:
        batch: list[Any] = []
        size = 0
        while line := text.readline(limits.RECORD_BYTES):
            if len(line) == limits.RECORD_BYTES:
                batch.append(Unreadable("is larger than 8 MiB", line[:1000]))
                while line and not line.endswith("\n"):
                    line = text.readline(limits.RECORD_BYTES)
            elif not line.isspace():
                try:
                    batch.append(parse_json(line))
                except ValueError:
                    batch.append(Unreadable("is not whole JSON", line.rstrip()))
            size += len(line)
            if size >= batch_bytes:
                yield batch
                batch, size = [], 0
        yield batch


def usable(record: Any, prepare: Callable[[Record], Record] | None) -> Record | Unreadable:
    if isinstance(record, Unreadable):
        return record
    if not isinstance(record, dict):
        return Unreadable("is not a JSON object", _as_json(record))
    try:
        return prepare(record) if prepare else record
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        return Unreadable(f"has an unexpected shape ({type(error).__name__})", _as_json(record))


def record_frame(records: Sequence[Record | Unreadable], paths: Mapping[str, Sequence[str]]) -> pl.DataFrame:
    """A text column for each name in `paths`, with REASON and TEXT. A path that crosses a list gives all its values."""
    objects = [record if isinstance(record, dict) else {} for record in records]
    columns = {name: _text_column(_values_at(objects, path)) for name, path in paths.items()}
    for name, attribute in ((REASON, "reason"), (TEXT, "text")):
        columns[name] = _text_column([getattr(record, attribute, None) for record in records])
    return pl.DataFrame(columns)


def _values_at(objects: list[Record], path: Sequence[str]) -> list[Any]:
    values = [record.get(path[0]) for record in objects]
    for step in path[1:]:
        values = [value.get(step) if type(value) is dict else _inside(value, step) for value in values]
    return values


def _inside(value: Any, step: str) -> list[Any] | None:
    return [item.get(step) for item in value if isinstance(item, dict)] if isinstance(value, list) else None


def _text_column(values: list[Any]) -> pl.Series:
    try:
        return pl.Series(values, dtype=pl.String)
    except (TypeError, UnicodeError):
        return pl.Series([_as_text(value) for value in values], dtype=pl.String)


def _as_text(value: Any) -> str | None:
    if value is None:
        return None
    if isinstance(value, str):
        # Text that was cut in the middle of an emoji holds half of a surrogate pair.
        return value.encode(errors="replace").decode()
    if isinstance(value, list):
        scalars = (item for item in value if not isinstance(item, list))
        return LIST_SEPARATOR.join(filter(None, map(_as_text, scalars)))
    return _as_json(value)


def _as_json(value: Any) -> str:
    try:
        return msgspec.json.encode(value, enc_hook=str).decode()
    except UnicodeError:
        return ascii(value)
