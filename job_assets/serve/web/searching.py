"""A search as a page, a download and a feed."""

from collections.abc import Callable
from datetime import timedelta
from itertools import chain, islice

from fastapi import APIRouter, Request, Response
from msgspec.structs import replace

from job_assets.core import clock
from job_assets.core.versions import fingerprint
from job_assets.serve.exports import csv_lines
from job_assets.serve.search.facets import filter_label
from job_assets.serve.search.query import ORDER_AND_PAGE, Query, QueryError
from job_assets.serve.web import wording
from job_assets.serve.web.feed import atom
from job_assets.serve.web.lookups import Row
from job_assets.serve.web.rendering import csv_download, page
from job_assets.serve.web.site import Site, TheSite
from job_assets.serve.web.turns import IN_TURN

router = APIRouter(include_in_schema=False, dependencies=IN_TURN)

FEED_DAYS, FEWEST_ENTRIES, MOST_ENTRIES = 7, 50, 5_000
_LINES_AT_ONCE = 500
_NO_FILTERS = ("q", "status", "currency", "radius_km", *ORDER_AND_PAGE)
_EXPORTED = (
    *("title", "company_name", "location", "workplace", "seniority"),
    *("salary", "salary_max", "currency_code", "salary_frequency", "salary_is_estimate"),
    *("visa_sponsorship", "has_sponsored", "published_at", "provider_id", "remote_url", "id", "requires_right_to_work"),
)


def query_of(request: Request) -> Query:
    return Query.from_parameters(request.query_params.multi_items())


def providers_of(site: Site) -> dict[str, Row]:
    return {row["id"]: row for row in site.lookups.rows("providers")}


@router.get("/")
def search(site: TheSite, request: Request) -> Response:
    index = site.searcher.index()
    values = {"names": index.names, "providers": providers_of(site), "has_index": bool(index.manifest)}
    query = Query()
    try:
        query = query_of(request)
        results = index.search(query)
    except QueryError as error:
        return page(site, "search", 400, query=query, results=None, error=str(error), **values)
    chosen = chosen_filters(site, results.query)
    return page(site, "search", 200, query=results.query, results=results, error=None, chosen=chosen, **values)


def chosen_filters(site: Site, query: Query) -> dict[tuple[str, str], str]:
    """Each filter's name and value, in words."""
    names = site.searcher.index().names

    def company(key: str) -> str:
        return str((site.lookups.row("companies", key) or {"name": key})["name"])

    wordings: dict[str, Callable[[str], str]] = {
        "company": company,
        "exclude_company": lambda key: f"Not {company(key)}",
        "region": str,
        "source": lambda name: f"Read by {name}",
        "language": lambda code: f"I speak {names.label('language', code)}",
        "min_pay": lambda _: f"{wording.money(query.min_pay, query.currency)} or more",
        "max_pay": lambda _: f"At most {wording.money(query.max_pay, query.currency)}",
        "max_years": lambda years: f"{wording.counted(int(years), 'year')} of experience",
        "degree": lambda name: f"Degree: {wording.term(name).lower()}",
        "since": lambda _: f"Since {wording.day(query.since)}",
        "until": lambda _: f"Until {wording.day(query.until)}",
    }
    return {
        (name, value): wordings[name](value) if name in wordings else filter_label(name, value, names)
        for name, value in query.parameters()
        if name not in _NO_FILTERS
    }


@router.get("/search.csv")
def search_csv(site: TheSite, request: Request) -> Response:
    hits = site.searcher.index().every(query_of(request))
    rows = ([*(getattr(hit.posting, name) for name in _EXPORTED), hit.is_open] for hit in hits)
    lines = csv_lines([*_EXPORTED, "is_open"], rows)
    return csv_download("jobs.csv", iter(lambda: "".join(islice(lines, _LINES_AT_ONCE)).encode(), b""))


@router.get("/feed.atom")
def feed(site: TheSite, request: Request) -> Response:
    """Every result that came in during the last week, so that a reader who polls more often than that misses none."""
    query, index = query_of(request), site.searcher.index()
    week_ago = clock.now().date() - timedelta(FEED_DAYS)
    # A file that was loaded today may have been saved long ago, and its postings count as seen then.
    since = min(
        [week_ago, *(row["observed_on"] for row in site.lookups.rows("arrivals") if row["loaded_on"] >= week_ago)]
    )
    # Readers poll far more often than jobs arrive.
    headers = {"ETag": f'"{fingerprint(index.folder, site.version, str(week_ago), str(since))}"'}
    if headers["ETag"] in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    # A subscriber wants no historical postings for the mere reason that none is open today.
    status = "open" if query.status == "auto" else query.status
    selection, found = index.arrivals(replace(query, status=status), since, FEWEST_ENTRIES)
    end = query.page * MOST_ENTRIES
    shown = found[end - MOST_ENTRIES : end]
    hits = chain(index.hits(selection, shown[:FEWEST_ENTRIES]), index.hits(selection, shown[FEWEST_ENTRIES:], False))
    document = atom(query, hits, len(found) > end, index, providers_of(site), str(request.base_url))
    return Response(document, headers=headers, media_type="application/atom+xml")
