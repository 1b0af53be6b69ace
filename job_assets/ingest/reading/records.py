"""JSON records as rows of text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, TypedDict

import msgspec
import polars as pl

from job_assets.ingest.reading import limits
from job_assets.ingest.reading.document import Document, Format, parse_json
from job_assets.ingest.reading.rows import LIKE_THOUSANDS, REASON, TEXT

Record = dict[str, Any]
BATCH_RECORDS = 10_000
LIST_SEPARATOR = "; "
DEEPEST_STEP = 8
_COMPARED_ITEMS = 50
_NAMES_OF_COLUMNS = ("columns", "fields", "headers", "header")


@dataclass(frozen=True)
class Unreadable:
    reason: str
    text: str


def plain_records(document: Document) -> list[Any] | None:
    """The records of a document that is a bare array, or one object. None for JSON Lines and other formats."""
    if document.format is not Format.JSON:
        return None
    parsed = document.json
    if isinstance(parsed, list):
        return _from_rows(parsed) if parsed and isinstance(parsed[0], list) else parsed
    return _table_in(parsed) or [parsed]


def _from_rows(rows: list[Any], names: list[str] | None = None) -> list[Any]:
    """Arrays of cells, under the given names or a first row of them. Arrays of records are pages."""
    if names is None and is_list_of(str, rows[0]):
        names, *rows = rows
    if names is None:
        return [record for page in rows for record in (page if isinstance(page, list) else [page])]
    return [dict(zip(names, row, strict=False)) if isinstance(row, list) else row for row in rows]


def _names_in(envelope: Record, depth: int = 0) -> list[str] | None:
    """Open data portals describe each column by an object, a few steps down."""
    for columns in map(envelope.get, _NAMES_OF_COLUMNS):
        if isinstance(columns, list):
            names = [each.get("name", each.get("id")) if isinstance(each, dict) else each for each in columns]
            if is_list_of(str, names):
                return list(map(str, names))
    inner = (value for value in envelope.values() if isinstance(value, dict) and depth < DEEPEST_STEP)
    return next(filter(None, (_names_in(value, depth + 1) for value in inner)), None)


def rows_in(envelope: Record) -> list[Record] | None:
    """Its arrays of cells as records, if it has such."""
    for key in ("data", "values", "rows", "records"):
        if is_list_of(list, envelope.get(key)) and (
            (names := _names_in(envelope)) or is_list_of(str, envelope[key][0])
        ):
            return _from_rows(envelope[key], names)
    return None


def _table_in(parsed: Record) -> list[Record] | None:
    """The other ways in which pandas and scripts write a table as one object."""
    parts = list(parsed.values())
    if rows := rows_in(parsed):
        return rows
    if is_list_of(dict, parts) and all(cells and all(map(str.isdigit, cells)) for cells in parts):
        return [{name: cells.get(row) for name, cells in parsed.items()} for row in parts[0]]
    if is_list_of(dict, parts) and all(re.search(r"\d", key) for key in parsed):
        return [{"key": key} | record for key, record in parsed.items()]
    are_columns = is_list_of(list, parts) and len(parts) > 1 and len(set(map(len, parts))) == 1
    if are_columns and any(is_list_of(str, cells) for cells in parts):
        return [dict(zip(parsed, row, strict=True)) for row in zip(*parts, strict=True)]
    return None


def is_list_of(kind: type, value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, kind) for item in value)


def flattened(record: Record) -> Record:
    """One key for each leaf, named like `pay.min`. A path that crosses a list gives all its values."""
    leaves: dict[str, list[Any]] = defaultdict(list)

    def visit(name: str, value: Any, depth: int) -> None:
        if depth < DEEPEST_STEP and isinstance(value, dict):
            for key, inner in value.items():
                visit(f"{name}.{key}" if depth else key, inner, depth + 1)
        elif depth < DEEPEST_STEP and isinstance(value, list):
            for item in value:
                visit(name, _by_type(item) if len(value) > 1 else item, depth + 1)
        elif value not in leaves[name][:_COMPARED_ITEMS]:
            leaves[name].append(value)

    visit("", record, 0)
    return {name: values[0] if len(values) == 1 else values for name, values in leaves.items()}


def _by_type(item: Any) -> Any:
    """In a list of unlike things, `{"type": "salary", "label": "$20"}` is the salary."""
    if isinstance(item, dict) and len(item) == 2 and isinstance(item.get("type"), str):
        return next(({item["type"]: item[key]} for key in ("label", "value", "text") if key in item), item)
    return item


def under(parsed: Any, *path: str) -> list[Record] | None:
    """The list at this path of an envelope, or None if there is none."""
    for step in path:
        parsed = parsed.get(step) if isinstance(parsed, dict) else None
    return parsed if isinstance(parsed, list) else None


def line_batches(
    document: Document, batch_bytes: int = limits.BLOCK_BYTES, only_keys: Sequence[str] | None = None
) -> Iterator[list[Any]]:
    """The records of JSON Lines. With `only_keys`, the other keys may be skipped, which is three times as fast."""
    keys: Any = dict.fromkeys(only_keys or (), Any)
    decoder = msgspec.json.Decoder(TypedDict("Some", keys, total=False) if keys else Any)  # type: ignore[operator]
    unreadable: list[Any] = []
    with document.open_utf8() as text:
        while block := text.read(batch_bytes) + (rest := text.readline(limits.RECORD_BYTES)):
            too_long = []
            if len(rest) == limits.RECORD_BYTES:
                block, _, start = block[: -len(rest)].rpartition(b"\n")
                too_long.append(Unreadable("is larger than 8 MiB", start[:1000].decode(errors="replace")))
                while rest and not rest.endswith(b"\n"):
                    rest = text.readline(limits.RECORD_BYTES)
            try:
                records = decoder.decode_lines(block)
            except (ValueError, RecursionError):
                records = [_parsed_line(line.decode(errors="replace")) for line in block.splitlines() if line.strip()]
            # A file is recognised by its first batch, so bad lines at its start wait for a record.
            if len(unreadable) > BATCH_RECORDS or any(isinstance(record, dict) for record in records):
                yield unreadable + records + too_long
                unreadable = []
            else:
                unreadable += records + too_long
    if unreadable:
        yield unreadable


def _parsed_line(line: str) -> Any:
    try:
        return parse_json(line)
    except ValueError:
        return Unreadable("is not whole JSON", line[: limits.FIELD_BYTES].rstrip())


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
    values: list[Any] = list(map(dict.get, objects, repeat(path[0])))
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
    if isinstance(value, float):
        return re.sub(LIKE_THOUSANDS, r"\g<0>0", _as_json(value))
    if isinstance(value, list):
        scalars = (item for item in value if not isinstance(item, list))
        return LIST_SEPARATOR.join(filter(None, map(_as_text, scalars)))
    return _as_json(value)


def _as_json(value: Any) -> str:
    try:
        return msgspec.json.encode(value, enc_hook=str).decode()
    except UnicodeError:
        return ascii(value)
