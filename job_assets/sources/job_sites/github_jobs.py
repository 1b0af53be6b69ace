"""The positions.json of GitHub Jobs, which has closed."""

from itertools import count
from typing import TYPE_CHECKING

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Feed, RepeatedPageError
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.records import under

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

POSITIONS = Layout(
    "positions",
    {
        "remote_id_on_provider": "id",
        "remote_url": "url",
        "title": "title",
        "description": "description",
        "company_name": "company",
        "company_url": "company_url",
        "location": "location",
        "employment_type": "type",
        "published_at": "created_at",
    },
    signature=("id", "title", "how_to_apply"),
    ignored=("company_logo",),
    unwrap=lambda document: under(document.json),
    is_wrapped=True,
)


def _walk(read: "Read") -> None:
    """Servers count pages from 0 or from 1. For the latter, page 0 is empty or the same as page 1."""
    for number in count():
        try:
            if not read.page(POSITIONS, "/positions.json", {"page": number}).rows and number > 0:
                break
        except RepeatedPageError:
            if number > 1:
                raise


GITHUB_JOBS = Source(
    "github_jobs",
    "GitHub Jobs, which has closed: saved replies, or a server that speaks the format.",
    POSTINGS,
    (POSITIONS,),
    Period.DAY,
    Provider("github_jobs", "GitHub Jobs", "https://jobs.github.com"),
    feed=Feed(
        lambda read: read.paged(_walk),
        "The terms are those of the server that you name.",
        base_url=None,
        own_boards=(None,),
    ),
)
