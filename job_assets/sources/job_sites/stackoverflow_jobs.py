"""The RSS feed of Stack Overflow Jobs, which has closed."""

import re
from typing import TYPE_CHECKING

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Feed
from job_assets.ingest.markup import RSS_EXTRAS, rss_items
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.records import Record

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_REMOTE = "(allows remote)"


def _untangled(item: Record) -> Record:
    """A title is `<role> at <company> (<place>)`, and the role or the company may hold an `at` too."""
    title, company, link, guid = (item.get(name, "") for name in ("title", "author", "link", "id"))
    role, found, _ = title.rpartition(f" at {company}")
    number = re.search(r"(?:^|/jobs/)(\d+)", guid) or re.search(r"/jobs/(\d+)", link)
    return item | {
        "title": role if found else title,
        "id": number[1] if number else guid,
        "link": link.partition("?")[0],
        "workplace": "remote" if title.endswith(_REMOTE) else None,
    }


ITEMS = Layout(
    "rss",
    {
        "remote_id_on_provider": "id",
        "remote_url": "link",
        "title": "title",
        "description": "summary",
        "company_name": "author",
        "location": "location",
        "workplace": "workplace",
        "tags": "tags.term",
        "published_at": "published",
        "updated_at": "updated",
    },
    signature=("title", "author", "updated"),
    ignored=RSS_EXTRAS,
    unwrap=rss_items,
    is_wrapped=True,
    prepare=_untangled,
)


def _read(read: "Read") -> bool:
    """The feed was a search with a cap on its length, so it is no complete list."""
    read.page(ITEMS, "/jobs/feed", accept="application/rss+xml, application/xml")
    return False


STACKOVERFLOW_JOBS = Source(
    "stackoverflow_jobs",
    "Stack Overflow Jobs, which has closed: saved RSS feeds, or a server that speaks the format.",
    POSTINGS,
    (ITEMS,),
    Period.DAY,
    Provider("stackoverflow_jobs", "Stack Overflow Jobs", "https://stackoverflow.com"),
    feed=Feed(_read, "The terms are those of the server that you name.", base_url=None, own_boards=(None,)),
)
