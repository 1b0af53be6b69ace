"""Writes a file again without the selected records, in the form that it came in.

A public record is nobody's own, so it stays, and only the address in it is masked.
"""

import csv
import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import IO, Any

import polars as pl

from job_assets.core.errors import InputError
from job_assets.ingest.erasure import scanning
from job_assets.ingest.erasure.addresses import addresses_in
from job_assets.ingest.erasure.selections import Selection
from job_assets.ingest.reading import limits
from job_assets.ingest.reading.document import Document, Format, parse_json
from job_assets.ingest.reading.headers import DELIMITERS, Header, plain
from job_assets.ingest.reading.parquet import parquet_table, text_columns
from job_assets.ingest.reading.records import plain_records
from job_assets.ingest.reading.workbooks import sheets_of
from job_assets.ingest.recognition import Match, unwrapped


class Rewrite:
    """`match` is None for a file that no layout knows."""

    def __init__(self, document: Document, match: Match | None, selection: Selection, is_public: bool) -> None:
        self.document, self.match, self.selection = document, match, selection
        self.kind = match.source.kind_of(match.layout) if match else None
        # The first release took a table of applicants for postings if it had a column of job titles.
        self.is_public = is_public and not (match and {"firstname", "lastname"} <= set(map(plain, match.header.names)))
        self.removed = 0
        self.is_changed = False
        self._positions: dict[tuple[str, ...], list[tuple[str, int]]] = {}

    def write(self, target: Path) -> "Rewrite":
        """The target counts only if `is_changed`. Raises InputError if the file needs a change that cannot be made."""
        writers = {
            Format.DELIMITED: self._delimited,
            Format.WORKBOOK: self._workbook,
            Format.PARQUET: self._parquet,
            Format.JSON: self._json,
            Format.JSON_LINES: self._json_lines,
            Format.MARKUP: self._text,
        }
        try:
            if self.is_public and scanning.is_packed_text(self.document):
                self._parts(target)
            elif self.is_public and scanning.is_text(self.document):
                self._text(target)
            else:
                writers[self.document.format](target)
        except (InputError, csv.Error, UnicodeError, RecursionError) as error:
            self.removed, self.is_changed = 0, False
            with self.document.path.open("rb") as file:
                is_packed = file.peek().startswith((b"PK", b"\xd0\xcf", b"PAR1"))
                if is_packed or scanning.occurs_in_bytes(file, self.selection):
                    raise InputError(f"It cannot be rewritten. {error}") from error
        return self

    def _takes(self, text: str, names: tuple[str, ...] = (), values: Sequence[Any] = ()) -> bool:
        if self.is_public:
            return False
        if names not in self._positions:
            self._positions[names] = self._field_positions(names)
        # A row with too many or too few cells has them under the wrong names.
        positions = self._positions[names] if len(names) == len(values) else ()
        fields = {name: str(values[position]) for name, position in positions if values[position] not in (None, "")}
        is_taken = self.selection.takes(text, fields, self.kind)
        self.removed += is_taken
        self.is_changed |= is_taken
        return is_taken

    def _field_positions(self, names: tuple[str, ...]) -> list[tuple[str, int]]:
        if self.match is None:
            return []
        layout, position_of = self.match.layout, {plain(name): position for position, name in enumerate(names)}
        columns = ((name, plain(column)) for name in layout.fields for column in reversed(layout.columns_for(name)))
        return [(name, position_of[column]) for name, column in columns if column in position_of]

    def _scrubbed(self, text: str) -> str:
        scrubbed = self.selection.scrubbed(text)
        self.is_changed |= scrubbed != text
        return scrubbed

    def _text(self, target: Path) -> None:
        with self._open(self.document.path, "r") as source, self._open(target, "w") as output:
            output.writelines(
                self._scrubbed("".join(lines)) for lines in iter(lambda: source.readlines(limits.MEBIBYTE), [])
            )

    def _parts(self, target: Path) -> None:
        """The workbook keeps its sheets, types and formatting."""
        with zipfile.ZipFile(self.document.path) as source, zipfile.ZipFile(target, "w") as output:
            for part in source.infolist():
                output.writestr(part, self._scrubbed_value(source.read(part)))

    def _open(self, path: Path, mode: str) -> IO[str]:
        """So that every record that stays keeps its bytes, even those that are not valid in the encoding."""
        errors = "surrogatepass" if self.document.encoding.lower().startswith("utf-16") else "surrogateescape"
        return path.open(mode, encoding=self.document.encoding, errors=errors, newline="")

    def _delimited(self, target: Path) -> None:
        with self._open(self.document.path, "r") as source, self._open(target, "w") as output:
            likely = max(DELIMITERS, key=source.read(1 << 16).count)
            source.seek(0)
            header = self.match.header if self.match else Header((), -1, likely)
            for number, (cells, lines) in enumerate(_records_with_lines(source, header.delimiter)):
                text = "".join(lines)
                if len(lines) > 1 and _is_several_rows(lines, header):
                    output.writelines(self._blanked(line, header.delimiter) for line in lines)
                elif number <= header.rows_above or not self._takes(text, header.names, cells):
                    output.write(self._scrubbed(text))

    def _blanked(self, line: str, delimiter: str) -> str:
        """Its quotes and separators stay, so that the rows around it are read as before."""
        return re.sub(f'[^"\r\n{re.escape(delimiter)}]', "", line) if self._takes(line) else line

    def _json_lines(self, target: Path) -> None:
        with self._open(self.document.path, "r") as source, self._open(target, "w") as output:
            for line in source:
                try:
                    record = parse_json(line)
                except ValueError:
                    record = line
                if not self._takes_value(record):
                    output.write(self._scrubbed(line))

    def _takes_value(self, record: Any) -> bool:
        text = record if isinstance(record, str) else json.dumps(record, ensure_ascii=False)
        fields: Mapping[str, Any] = record if isinstance(record, dict) else {}
        return self._takes(text, tuple(fields), list(fields.values()))

    def _json(self, target: Path) -> None:
        records = None
        if self.match:
            records = unwrapped(self.document, self.match.layout)
            records = plain_records(self.document) if records is None else records
        # Wrapped, since the whole document may be one record.
        kept = self._pruned([self.document.json], set(map(id, records or ())))
        if self.is_changed:
            target.write_text(json.dumps(kept[0] if kept else []), self.document.encoding)

    def _pruned(self, value: Any, records: set[int]) -> Any:
        if isinstance(value, dict):
            return {self._scrubbed(name): self._pruned(item, records) for name, item in value.items()}
        if isinstance(value, list):
            return [
                self._pruned(item, records)
                for item in value
                if not ((id(item) in records if records else _looks_like_a_record(item)) and self._takes_value(item))
            ]
        return self._scrubbed(value) if isinstance(value, str) else value

    def _workbook(self, target: Path) -> None:
        """From the cells' text alone, since comments, links and caches can hold an address too."""
        import xlsxwriter

        sheets = [list(self._sheet_rows(n, sheet.iter_rows())) for n, sheet in enumerate(sheets_of(self.document))]
        if not self.is_changed and zipfile.is_zipfile(self.document.path):
            self.is_changed = scanning.occurs_in_parts(self.document, self.selection)
        if not self.is_changed:
            return
        with xlsxwriter.Workbook(target, {"tmpdir": target.parent}) as workbook:
            # A fixed time gives the same bytes in the lake, the inbox and the backups.
            workbook.set_properties({"created": datetime.fromisoformat("2000-01-01")})
            for rows in sheets:
                sheet = workbook.add_worksheet()
                for row, cells in enumerate(rows):
                    for column, cell in enumerate(cells):
                        if cell:
                            sheet.write_string(row, column, cell)

    def _parquet(self, target: Path) -> None:
        table = parquet_table(self.document)
        names, texts = zip(*text_columns(table.schema), strict=True)
        rows = table.select(text.fill_null("").alias(str(n)) for n, text in enumerate(texts)).iter_rows()
        is_kept = []
        for cells in rows:
            is_kept.append(not self._takes("\t".join(cells), names, cells))
            if is_kept[-1]:
                self._scrubbed("\t".join(cells))
        if self.is_changed:
            kept = [self._scrubbed_value(row) for row in table.filter(is_kept).iter_rows(named=True)]
            pl.DataFrame(kept, table.schema).write_parquet(target)

    def _scrubbed_value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._scrubbed_value(item) for name, item in value.items()}
        if isinstance(value, list):
            return list(map(self._scrubbed_value, value))
        if isinstance(value, bytes):
            return self._scrubbed(value.decode(errors="surrogateescape")).encode(errors="surrogateescape")
        return self._scrubbed(value) if isinstance(value, str) else value

    def _sheet_rows(self, sheet: int, rows: Iterable[tuple[str | None, ...]]) -> Iterator[list[str]]:
        header = self.match.header if self.match and self.match.header.sheet == sheet else Header((), -1)
        for number, row in enumerate(rows):
            cells = [cell or "" for cell in row]
            if number <= header.rows_above or not self._takes("\t".join(cells), header.names, cells):
                yield list(map(self._scrubbed, cells))


def _records_with_lines(source: IO[str], delimiter: str) -> Iterator[tuple[list[str], list[str]]]:
    lines: list[str] = []

    def noted() -> Iterator[str]:
        for line in source:
            lines.append(line)
            yield line

    csv.field_size_limit(limits.RECORD_BYTES)
    for cells in csv.reader(noted(), delimiter=delimiter):
        yield cells, lines.copy()
        lines.clear()


def _is_several_rows(lines: Sequence[str], header: Header) -> bool:
    """A quote that is never closed takes in other people's rows."""
    separators = max(1, len(header.names) - 1)
    return sum(line.count(header.delimiter) >= separators and bool(addresses_in(line)) for line in lines) > 1


def _looks_like_a_record(item: Any) -> bool:
    """For JSON of an unknown shape: it has an address of its own, and holds no list of others that do."""
    values = list(item.values()) if isinstance(item, dict) else item if isinstance(item, list) else []
    has_address = any(isinstance(value, str) and addresses_in(value) for value in values)
    return has_address and not any(isinstance(v, list) and any(map(_looks_like_a_record, v)) for v in values)
