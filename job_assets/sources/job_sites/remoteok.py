"""Remote OK's newest jobs."""

import re
from typing import TYPE_CHECKING

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Feed
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record, under

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

# Each description ends with a paragraph that holds the caller's IP address, in base64. This matches it in JSON too.
_CALLER_TAG = r'(?:<br\\?/?>){0,2}Please mention the word \*\*[^*"]{0,80}\*\* and tag [^"]{0,500}?human\.'


def _jobs(document: Document) -> list[Record] | None:
    """The first element is the terms."""
    elements = under(document.json)
    return elements and [each for each in elements if not (isinstance(each, dict) and "legal" in each)]


def _tidied(fields: pl.DataFrame) -> pl.DataFrame:
    return fields.with_columns(
        pl.col("description").str.replace(_CALLER_TAG, ""),
        pl.col("salary", "salary_max").replace("0", None),
        pl.col("remote_url").str.replace("//remoteOK.com", "//remoteok.com", literal=True),
        currency_code=pl.lit("USD"),  # the reply names none, and the site shows all pay in dollars
        workplace=pl.lit("remote"),
    )


JOBS = Layout(
    "api",
    {
        "remote_id_on_provider": "id",
        "remote_url": "url",
        "title": "position",
        "description": "description",
        "company_name": "company",
        "location": "location",
        "tags": "tags",
        "salary": "salary_min",
        "salary_max": "salary_max",
        "published_at": ("date", "epoch"),
    },
    signature=("id", "position", "epoch"),
    ignored=("slug", "*logo", "apply_url", "original", "verified"),
    unwrap=_jobs,
    is_wrapped=True,
    guesses_tags=True,
    convert=_tidied,
)


def _read(read: "Read") -> bool:
    read.page(JOBS, "/api")
    return False


REMOTEOK = Source(
    "remoteok",
    "The newest hundred or so remote jobs on Remote OK.",
    POSTINGS,
    (JOBS,),
    Period.DAY,
    Provider("remoteok", "Remote OK", "https://remoteok.com", "Jobs from Remote OK"),
    lists_open_jobs=True,
    feed=Feed(
        _read,
        "Name Remote OK, and link to each job there without nofollow. Do not use its logo.",
        base_url="https://remoteok.com",
        own_boards=(None,),
        scrub=lambda reply: re.sub(_CALLER_TAG.encode(), b"", reply),
    ),
)
