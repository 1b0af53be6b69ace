"""Employers' boards on Lever."""

from html import escape
from typing import TYPE_CHECKING
from urllib.parse import quote

from job_assets.ingest.boards import BOARD_POSTINGS, board_in_url, list_or_one
from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import SLUG, Boards, Feed
from job_assets.ingest.periods import Period
from job_assets.ingest.reading.records import Record

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_EU = "eu:"


def _joined(posting: Record) -> Record:
    """The requirements are in `lists`, outside the description."""
    lists = (f"<h3>{escape(part['text'] or '')}</h3><ul>{part['content']}</ul>" for part in posting.get("lists") or ())
    parts = (posting.get("description"), *lists, posting.get("salaryDescription"), posting.get("additional"))
    return posting | {"description": "".join(f"<div>{part}</div>" for part in parts if part)}


POSTINGS = Layout(
    "postings",
    {
        "remote_id_on_provider": "id",
        "remote_url": "hostedUrl",
        "title": "text",
        "description": "description",
        "location": ("categories.allLocations", "categories.location"),
        "country_hint": "country",
        "workplace": "workplaceType",
        "employment_type": "categories.commitment",
        "category": ("categories.team", "categories.department"),
        "salary": "salaryRange.min",
        "salary_max": "salaryRange.max",
        "currency_code": "salaryRange.currency",
        "salary_frequency": "salaryRange.interval",
        "published_at": "createdAt",
    },
    signature=("id", "text", "hostedUrl"),
    ignored=("*Plain", "lists", "additional", "opening", "descriptionBody", "salaryDescription", "applyUrl"),
    unwrap=list_or_one(mark="hostedUrl"),
    is_wrapped=True,
    prepare=_joined,
    convert=board_in_url(r"lever\.co/([^/?]+)/"),
)


def _read(read: "Read") -> bool:
    """Without `limit` the whole list comes at once, so no posting can slip between two pages."""
    site = read.board.removeprefix(_EU)
    return isinstance(read.page(POSTINGS, f"/v0/postings/{quote(site)}", {"mode": "json"}).json, list)


LEVER = Source(
    "lever",
    "Employers' own boards on Lever.",
    BOARD_POSTINGS,
    (POSTINGS,),
    Period.DAY,
    Provider("lever", "Lever", "https://www.lever.co"),
    lists_open_jobs=True,
    feed=Feed(
        _read,
        "Lever describes published postings as open to third parties. The text belongs to each employer.",
        base_url="https://api.lever.co",
        board_url=lambda board: "https://api.eu.lever.co" if board.startswith(_EU) else None,
        boards=Boards(
            "the name in jobs.lever.co/NAME, or eu:NAME for jobs.eu.lever.co",
            "spotify",
            f"({_EU})?{SLUG}",
            domains=r"lever\.co",
            addresses={
                r"(?:jobs\.lever\.co|api\.lever\.co/v0/postings)/([^/?#]+)": r"\1",
                r"(?:jobs\.eu\.lever\.co|api\.eu\.lever\.co/v0/postings)/([^/?#]+)": rf"{_EU}\1",
            },
        ),
    ),
)
