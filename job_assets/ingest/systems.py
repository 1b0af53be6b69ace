"""What the hiring systems share: the pages that join a list to its details, and the ways of reading a job."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
import polars as pl

from job_assets.ingest.boards import BOARD_POSTINGS
from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import SHAPE_ERRORS, Feed
from job_assets.ingest.periods import Period
from job_assets.ingest.reading.document import Document, Format
from job_assets.ingest.reading.records import LIST_SEPARATOR, Record

NO_KEY = "The route is the one that its careers pages use, and needs no key. The text belongs to each employer."
_LONG_AGO = "2000-01-01"
XML, HTML = "application/xml, application/rss+xml, text/xml", "text/html"


class JoinedJob(msgspec.Struct):
    row: Record  # as the list gave it in this read
    detail: Record | None = None  # as the service gave it at `asked_at`
    asked_at: datetime | None = None
    row_hash: str = ""  # of the row as it was then


class JoinedPage(msgspec.Struct):
    """What raw holds of a live read that needs details. It is whole without any earlier read."""

    joined_from: str  # the source
    board: str
    jobs: list[JoinedJob]


def system_layout(
    source: str,
    fields: Mapping[str, str | tuple[str, ...]],
    replies: Callable[[Document], list[Record] | None],
    prepare: Callable[[Record], Record],
    known: tuple[str, ...] = (),
) -> Layout:
    """`replies` finds the jobs in any reply of the system, each with an `id`. A joined job also has `live_board`.

    Each employer switches fields of its own on, so none is warned about. `known` tells the layout from a rival's.
    """
    found: WeakKeyDictionary[Document, list[Record] | None] = WeakKeyDictionary()

    def unwrap(document: Document) -> list[Record] | None:
        if document not in found:
            try:
                is_joined = isinstance(document.json, dict) and document.json.get("joined_from") == source
                found[document] = _joined_jobs(document.json) if is_joined else replies(document)
            except SHAPE_ERRORS:
                found[document] = None
        return found[document]

    columns = {
        "remote_id_on_provider": "id",
        "board": "board",
        "live_board": "live_board",
        "summary": "summary",
        **fields,
    }
    return Layout(
        "jobs",
        columns,
        ("id",),
        ignored=("*", *known),
        unwrap=unwrap,
        is_wrapped=True,
        prepare=prepare,
        convert=_behind_details,
    )


def _behind_details(fields: pl.DataFrame) -> pl.DataFrame:
    """A saved list's row has no text, so it ranks as older than any saved detail, in whichever order they load."""
    is_bare = pl.col("description").is_null() & pl.col("live_board").is_null()
    return fields.with_columns(
        updated_at=pl.when(is_bare).then(pl.lit(_LONG_AGO)), description=pl.coalesce("description", "summary")
    )


def _joined_jobs(page: Record) -> list[Record]:
    return [
        job["row"] | filled(job["detail"] or {}) | {"id": job["row"].get("id"), "live_board": page["board"]}
        for job in page["jobs"]
    ]


def system(name: str, title: str, url: str, layout: Layout, feed: Feed) -> Source:
    description, provider = f"Employers' own boards on {title}.", Provider(name, title, url)
    return Source(name, description, BOARD_POSTINGS, (layout,), Period.DAY, provider, lists_open_jobs=True, feed=feed)


def filled(record: Record) -> Record:
    return {name: value for name, value in record.items() if value not in (None, "", [])}


def marked(records: Any, mark: str) -> list[Record] | None:
    """The list, if it is empty or one of its records has the key that shows the system."""
    is_own = isinstance(records, list) and (not records or any(mark in each for each in records))
    return records if is_own else None


def holds(document: Document, mark: str) -> bool:
    """Spares other systems' pages a parse."""
    return document.format is Format.MARKUP and mark in document.text


def place(*parts: Any) -> str:
    return ", ".join(dict.fromkeys(str(part).strip() for part in parts if part))


def listed(texts: Iterable[str | None]) -> str:
    return LIST_SEPARATOR.join(dict.fromkeys(filter(None, texts)))


def sections(*parts: tuple[str | None, str | None]) -> str:
    """One HTML text from the parts that have one, each under its heading."""
    return "".join((f"<h3>{heading}</h3>" if heading else "") + f"<div>{text}</div>" for heading, text in parts if text)


def text_of(node: Any, selector: str) -> str | None:
    found = node.css_first(selector)
    return " ".join(found.text().split()) or None if found else None
