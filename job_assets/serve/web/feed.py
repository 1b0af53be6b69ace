"""A search as an Atom feed (RFC 4287)."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime, time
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


def _entry(hit: Hit, credit: str, origin: str, undated: datetime) -> tuple[object, ...]:
    job = hit.posting
    first_seen = datetime.combine(job.first_seen_on, time()) if job.first_seen_on else undated
    facts = " · ".join(filter(None, (job.company_name, job.location, wording.pay(job))))
    return (
        # The opening's, so that a cross-post does not show up as news.
        quote(job.opening_id, safe=""),
        f"{job.title} at {job.company_name}" if job.company_name else job.title,
        # Readers order by this, and some pass over what is older than their last visit.
        _moment(max(first_seen, job.published_at or first_seen)),
        job.published_at and _moment(job.published_at),
        "\n\n".join(filter(None, (facts, hit.snippet.text, credit))),
        credit,
        origin + page_url("jobs", job.id),
        outside_url(job.remote_url),
        job.skills,
    )


def _moment(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds") + "Z"
