"""A search as an Atom feed (RFC 4287)."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime, time
from urllib.parse import quote, urljoin
from xml.etree.ElementTree import Element, SubElement, tostring

from job_assets.core import clock
from job_assets.serve.search.query import Query
from job_assets.serve.search.results import Hit
from job_assets.serve.search.searcher import OpenIndex
from job_assets.serve.web import wording
from job_assets.serve.web.addresses import outside_url, page_url, search_url
from job_assets.serve.web.lookups import Row

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def atom(
    query: Query, hits: Iterable[Hit], has_more: bool, index: OpenIndex, providers: Mapping[str, Row], base_url: str
) -> bytes:
    updated = (index.manifest and index.manifest.committed_at) or clock.now()
    address = search_url(query, "/feed.atom")
    described = ", ".join(value if name == "q" else f"{name} {value}" for name, value in query.parameters())
    feed = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    _add(feed, id=f"urn:job-assets:search:{quote(address, safe='')}", updated=_moment(updated))
    _add(feed, title=f"Jobs: {described}" if described else "Jobs")
    _add(SubElement(feed, "author"), name="job-assets")
    SubElement(feed, "link", rel="self", href=urljoin(base_url, address))
    SubElement(feed, "link", rel="alternate", href=urljoin(base_url, search_url(query)))
    if has_more:  # RFC 5005
        _add(feed, subtitle="More jobs arrived than one document holds. Follow its next link, or narrow the search.")
        SubElement(
            feed, "link", rel="next", href=urljoin(base_url, search_url(query, "/feed.atom", page=query.page + 1))
        )
    for hit in hits:
        provider = hit.posting.provider_id
        credit = providers.get(provider, {}).get("attribution") or f"From {index.names.label('provider', provider)}."
        feed.append(_entry(hit, credit, base_url, updated))
    return _NOT_IN_XML.sub("", tostring(feed, "unicode", xml_declaration=True)).encode()


def _entry(hit: Hit, credit: str, base_url: str, undated: datetime) -> Element:
    job, entry = hit.posting, Element("entry")
    first_seen = datetime.combine(job.first_seen_on, time()) if job.first_seen_on else undated
    facts = " · ".join(filter(None, (job.company_name, job.location, wording.pay(job))))
    _add(
        entry,
        # The opening's, so that a cross-post does not show up as news.
        id=f"urn:job-assets:opening:{quote(job.opening_id, safe='')}",
        title=f"{job.title} at {job.company_name}" if job.company_name else job.title,
        # Readers order by this, and some pass over what is older than their last visit.
        updated=_moment(max(first_seen, job.published_at or first_seen)),
        summary="\n\n".join(filter(None, (facts, hit.snippet.text, credit))),
        rights=credit,
    )
    if job.published_at:
        _add(entry, published=_moment(job.published_at))
    SubElement(entry, "link", rel="alternate", href=urljoin(base_url, page_url("jobs", job.id)))
    if original := outside_url(job.remote_url):
        SubElement(entry, "link", rel="via", href=original)
    for tag in job.skills:
        SubElement(entry, "category", term=tag)
    return entry


def _add(parent: Element, **texts: str) -> None:
    """Atom takes an element without a `type` for plain text."""
    for name, text in texts.items():
        SubElement(parent, name).text = text


def _moment(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds") + "Z"
