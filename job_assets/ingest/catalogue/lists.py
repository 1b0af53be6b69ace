"""A user's list of employers: names, addresses or boards, one a line or as a table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from job_assets.core.errors import InputError, JobAssetsError
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.headers import Header, plain, possible_headers
from job_assets.ingest.reading.rows import REASON, TEXT
from job_assets.ingest.reading.tables import table_rows
from job_assets.ingest.registry import sources

_HEADINGS = {
    "name": r"(company|employer|organi[sz]ation|sponsor)s?(name)?|companies|name",
    "system": r"system|source|ats|feed",
    "board": r"board|slug|(careers?|jobs?|board)?(url|link)|careers?(page|site)",
}
_CELLS = re.compile(r"\s*[,;\t]\s*|\s+")


@dataclass(frozen=True)
class Listed:
    name: str | None = None
    system: str | None = None
    board: str | None = None  # without a system, an address

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, self.system, self.board)))


def read_list(path: Path) -> list[Listed]:
    document = Document(path)
    try:
        if not document.format.is_table:
            raise InputError("It is no text file or table.")
        header = max(possible_headers(document), key=_fit, default=None)
        if header and _positions(header):
            listed = list(_under(header, document))
        elif document.format in (Format.WORKBOOK, Format.PARQUET):
            raise InputError("Head one column `company` or `url`.")
        else:
            listed = [_of_line(line) for line in document.text.splitlines() if re.match(r"\s*(?!#)\W*\w", line)]
    except InputError as error:
        raise JobAssetsError(f"Correct {path}. {error}") from error
    return list(dict.fromkeys(each for each in listed if str(each)))


def _positions(header: Header) -> dict[str, int]:
    names = list(enumerate(map(plain, header.names)))
    found = ((field, n) for field, pattern in _HEADINGS.items() for n, name in names if re.fullmatch(pattern, name))
    positions = dict(reversed(list(found)))
    # In a bare list of names, Link and Source are employers.
    is_header = "name" in positions or ("board" in positions and (len(names) > 1 or not header.rows_above))
    return positions if is_header else {}


def _fit(header: Header) -> tuple[int, int, bool]:
    """One column is read with a tab as its separator, since names hold commas."""
    return len(_positions(header)), -header.rows_above, header.delimiter == "\t"


def _under(header: Header, document: Document) -> Iterator[Listed]:
    positions = _positions(header)
    for batch in table_rows(document, header, list(positions.values())):
        for row in batch.iter_rows(named=True):
            if row[REASON]:
                raise InputError(f"The row {row[TEXT][:80]!r} {row[REASON]}.")
            cells = {field: (row[str(position)] or "").strip() or None for field, position in positions.items()}
            if cells.keys() == {"name"} and cells["name"]:
                yield _of_line(cells["name"])
            else:
                yield Listed(cells.get("name"), (cells.get("system") or "").lower() or None, cells.get("board"))


def _of_line(line: str) -> Listed:
    text = line.strip(' \t,;"')
    first, *others = (cell.strip('"') for cell in _CELLS.split(text))
    source = sources().get(first.lower())
    if source and source.feed and source.feed.boards and len(others) == 1:
        return Listed(system=source.name, board=others[0])
    if address := re.fullmatch(r"(?:(.*?)[\s,;\"]+)?((?i:https?)://\S+|[\w-]+(?:\.[\w-]+)+/\S*)", text):
        return Listed(address[1], board=address[2])
    return Listed(text)
