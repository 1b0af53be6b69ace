"""Remotive's remote jobs."""

from typing import TYPE_CHECKING

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Count, Feed, Settings
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.records import under

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

JOBS = Layout(
    "remote jobs",
    {
        "remote_id_on_provider": "id",
        "remote_url": "url",
        "title": "title",
        "description": "description",
        "company_name": "company_name",
        "location": "candidate_required_location",
        "employment_type": "job_type",
        "category": "category",
        "tags": "tags",
        "salary_text": "salary",
        "published_at": "publication_date",
    },
    signature=("id", "title", "candidate_required_location"),
    ignored=("company_logo*",),
    unwrap=lambda document: under(document.json, "jobs"),
    is_wrapped=True,
    guesses_tags=True,
    convert=lambda fields: fields.with_columns(workplace=pl.lit("remote")),
)


class _Settings(Settings):
    requests_per_minute: Count | None = 2
    requests_per_day: Count | None = 4


def _read(read: "Read") -> bool:
    """Its documentation promises every active job, but real replies hold a few dozen, so none counts as complete."""
    read.page(JOBS, "/api/remote-jobs")
    return False


REMOTIVE = Source(
    "remotive",
    "Remote jobs from Remotive, a day after they are published.",
    POSTINGS,
    (JOBS,),
    Period.DAY,
    Provider("remotive", "Remotive", "https://remotive.com", "Jobs from Remotive", may_republish=False),
    lists_open_jobs=True,
    feed=Feed(
        _read,
        "Name Remotive and link to each job there. Do not pass its jobs to other job sites, or put them behind a "
        "sign-up. About 4 requests a day are allowed.",
        _Settings,
        "https://remotive.com",
        own_boards=(None,),
    ),
)
