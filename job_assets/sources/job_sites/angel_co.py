"""angel.co, which is now Wellfound: its old markup, its search pages and its GraphQL replies."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from job_assets.core.errors import InputError
from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Boards, Count, Feed, Seconds, Settings
from job_assets.ingest.markup import html_of
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.document import Document, parse_json
from job_assets.ingest.reading.records import Record, under

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

    from job_assets.ingest.feeds.reads import Read

_SITE = "https://wellfound.com"


def _text(node: "LexborNode", selector: str) -> str:
    found = node.css_first(selector)
    return " ".join(found.text().split()) if found else ""


def _listing(company: "LexborNode", row: "LexborNode") -> Record:
    link, site = row.css_first(".title a"), company.css_first("a.website-link")
    url = (link.attributes.get("href") if link else None) or ""
    number = re.search(r"/jobs/(\d+)", url)
    # The tags are the kind of contract, the place, the role, and then skills.
    tags = [tag.strip() for tag in _text(row, ".tags").split("·")]
    remote = [tag for tag in tags if tag.lower().startswith("remote")]
    contract, place, role, *skills = [tag for tag in tags if tag not in remote] + [""] * 3
    return {
        "id": number[1] if number else None,
        "url": url,
        "title": _text(row, ".title a"),
        "company": company.attributes.get("data-name"),
        "website": site.attributes.get("href") if site else None,
        "employees": _text(company, ".tag.employees"),
        "compensation": _text(row, ".compensation"),
        "contract": contract,
        "place": place or _text(company, ".tag.locations"),
        "remote": remote,
        "role": role,
        "skills": skills,
    }


def _old_listings(document: Document) -> list[Record] | None:
    """Each job is there a second time, as a collapsed row."""
    page = html_of(document)
    companies = page.css("div.browse_startups_table_row") if page else []
    return [_listing(c, row) for c in companies for row in c.css(".details-row.jobs .listing-row")] or None


def _at(value: Any, *path: str) -> Record:
    for step in path:
        value = value.get(step) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def _page_objects(document: Document) -> Record:
    """A search page's objects, by `Type:id`."""
    page = html_of(document)
    script = page.css_first("script#__NEXT_DATA__") if page else None
    try:
        return _at(parse_json(script.text()), "props", "pageProps", "apolloState", "data") if script else {}
    except ValueError as error:
        raise InputError(f"The page's data is cut short or damaged ({error}). Save it again.") from error


def _search_results(document: Document) -> list[Record] | None:
    """A job does not name its company. The company lists it, inline in a reply and by reference in a page."""
    objects = _page_objects(document)
    edges = under(document.json, "data", "talent", "jobSearchResults", "startups", "edges") or []
    nodes = [_at(edge, "node") for edge in edges]
    promoted = [_at(node, "promotedStartup") for node in nodes]
    return [
        (_at(objects, str(job.get("__ref"))) or job) | {"company": company}
        for company in (*objects.values(), *nodes, *promoted)
        for job in under(company, "highlightedJobListings") or ()
        if isinstance(job, dict)
    ] or None


def _page_count(document: Document) -> int:
    searches = _at(_page_objects(document), "ROOT_QUERY", "talent")
    counts = (_at(searches, key).get("pageCount") for key in searches if key.startswith("seoLandingPageJobSearch"))
    return max((count for count in counts if isinstance(count, int)), default=1)


def _flattened(job: Record) -> Record:
    low, high = [*re.findall(r"\d+", job["company"].get("companySize") or ""), None, None][:2]
    return job | {
        "url": f"{_SITE}/jobs/{job['id']}-{job.get('slug') or ''}",
        "remote": "remote" if job.get("remote") else _at(job, "remoteConfig").get("kind"),
        "employees": low and (f"{low}-{high} employees" if high else f"{low}+ employees"),
    }


_COMMON = {
    "remote_id_on_provider": "id",
    "remote_url": "url",
    "title": "title",
    "company_size": "employees",
    "workplace": "remote",
    "salary_text": "compensation",
}
OLD_MARKUP = Layout(
    "old markup",
    {
        **_COMMON,
        "company_name": "company",
        "company_url": "website",
        "location": "place",
        "employment_type": "contract",
        "category": "role",
        "tags": "skills",
    },
    signature=("title", "company"),
    unwrap=_old_listings,
    is_wrapped=True,
)
SEARCH_RESULTS = replace(
    OLD_MARKUP,
    name="search results",
    fields={
        **_COMMON,
        "description": "description",
        "company_name": "company.name",
        "location": ("locationNames", "acceptedRemoteLocationNames"),
        "employment_type": "jobType",
        "category": "primaryRoleTitle",
        "salary_is_estimate": "usesEstimatedSalary",
        "published_at": "liveStartAt",
    },
    ignored=(
        *("__typename", "slug", "atsSource", "autoPosted", "isBookmarked", "currentUserApplied", "lastRespondedAt"),
        *("yearsExperience*", "remoteConfig", "reposted", "equity", "estimatedSalary"),
    ),
    unwrap=_search_results,
    prepare=_flattened,
    is_markdown=True,
)


class _Settings(Settings):
    concurrency: Count = 1
    max_pages: Count = 5
    delay_seconds: Seconds = 5


def _read(read: "Read") -> bool:
    from job_assets.ingest.feeds.browser import browse

    browse(read, SEARCH_RESULTS, _page_count)
    return False


ANGEL_CO = Source(
    "angel_co",
    "Start-ups' jobs on angel.co and Wellfound: saved pages and replies, or search pages read in a browser.",
    POSTINGS,
    (OLD_MARKUP, SEARCH_RESULTS),
    Period.DAY,
    Provider("angel_co", "Wellfound", _SITE, "Jobs from Wellfound", may_republish=False),
    feed=Feed(
        _read,
        "Wellfound has no public API, so check that its terms allow what you do. Pages are read in Chromium, with "
        "WELLFOUND_EMAIL and WELLFOUND_PASSWORD if you set them. A bot check ends the read.",
        _Settings,
        _SITE,
        Boards("the path of a search page", "role/data-engineer", r"[\w-]+(/[\w-]+)*"),
    ),
)
