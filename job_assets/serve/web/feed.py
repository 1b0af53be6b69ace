"""A search as an Atom feed (RFC 4287)."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime, time
from typing import NamedTuple
from urllib.parse import quote, urljoin

from job_assets.core import clock
from job_assets.serve.search.query import Query
from job_assets.serve.search.results import Hit
from job_assets.serve.search.searcher import OpenIndex
from job_assets.serve.web import wording
from job_assets.serve.web.addresses import outside_url, page_url, search_url
from job_assets.serve.web.lookups import Row
from job_assets.serve.web.rendering import rendered

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _Entry(NamedTuple):
    id: str
    title: str
    updated: str
    published: str | None
    summary: str
    credit: str
    page: str
    original: str | None
    skills: tuple[str, ...]


def atom(
    query: Query, hits: Iterable[Hit], has_more: bool, index: OpenIndex, providers: Mapping[str, Row], base_url: str
) -> bytes:
    updated = (index.manifest and index.manifest.committed_at) or clock.now()
    address, origin = search_url(query, "/feed.atom"), urljoin(base_url, "/").removesuffix("/")

    def credit(provider: str) -> str:
        return providers.get(provider, {}).get("attribution") or f"From {index.names.label('provider', provider)}."

    document = rendered(
        "feed",
        id=quote(address, safe=""),
        updated=_moment(updated),
        described=", ".join(value if name == "q" else f"{name} {value}" for name, value in query.parameters()),
        own=origin + address,
        search=origin + search_url(query),
        following=has_more and origin + search_url(query, "/feed.atom", page=query.page + 1),
        entries=(_entry(hit, credit(hit.posting.provider_id), origin, updated) for hit in hits),
    )
    return _NOT_IN_XML.sub("", document).encode()


def _entry(hit: Hit, credit: str, origin: str, undated: datetime) -> _Entry:
    job = hit.posting
    first_seen = datetime.combine(job.first_seen_on, time()) if job.first_seen_on else undated
    facts = " · ".join(filter(None, (job.company_name, job.location, wording.pay(job))))
    return _Entry(
        # The opening's, so that a cross-post does not show up as news.
        id=quote(job.opening_id, safe=""),
        title=f"{job.title} at {job.company_name}" if job.company_name else job.title,
        # Readers order by this, and some pass over what is older than their last visit.
        updated=_moment(max(first_seen, job.published_at or first_seen)),
        published=_moment(job.published_at) if job.published_at else None,
        summary="\n\n".join(filter(None, (facts, hit.snippet.text, credit))),
        credit=credit,
        page=origin + page_url("jobs", job.id),
        original=outside_url(job.remote_url),
        skills=job.skills,
    )


def _moment(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds") + "Z"
