"""We Work Remotely's RSS feeds."""

from typing import TYPE_CHECKING
from urllib.parse import quote

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Boards, Feed
from job_assets.ingest.markup import RSS_EXTRAS, rss_items
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_MAIN_FEED = "remote-jobs"


def _split_title(fields: pl.DataFrame) -> pl.DataFrame:
    parts = pl.col("title").str.extract_groups(r"^(?:(.+?): )?(.*)$")
    return fields.with_columns(
        company_name=parts.struct[0],
        title=parts.struct[1],
        remote_id_on_provider=pl.col("remote_url").str.extract(r"([^/?]+)/?(?:\?.*)?$"),
        workplace=pl.lit("remote"),
    )


ITEMS = Layout(
    "rss",
    {
        "remote_url": ("id", "link"),
        "title": "title",
        "description": "summary",
        "location": ("country", "region"),
        "employment_type": "type",
        "category": "tags.term",
        "tags": "skills",
        "published_at": "published",
        "expires_at": "expires_at",
    },
    signature=("title", "region"),
    # `state` is the employer's, and is filled for jobs that are open to the whole world too.
    ignored=(*RSS_EXTRAS, "state", "media_content"),
    unwrap=rss_items,
    is_wrapped=True,
    convert=_split_title,
)


def _read(read: "Read") -> bool:
    folder = "" if read.board == _MAIN_FEED else "/categories"
    read.page(ITEMS, f"{folder}/{quote(read.board)}.rss", accept="application/rss+xml, application/xml")
    return False


WEWORKREMOTELY = Source(
    "weworkremotely",
    "Recent remote jobs on We Work Remotely.",
    POSTINGS,
    (ITEMS,),
    Period.DAY,
    Provider("weworkremotely", "We Work Remotely", "https://weworkremotely.com", "Jobs from We Work Remotely"),
    lists_open_jobs=True,
    feed=Feed(
        _read,
        "Link back to each job on We Work Remotely. The main feed misses many jobs that the categories have.",
        base_url="https://weworkremotely.com",
        boards=Boards(f"a category, or {_MAIN_FEED} for the main feed", "remote-programming-jobs"),
        own_boards=(_MAIN_FEED,),
    ),
)
