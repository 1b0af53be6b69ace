"""Employers' boards on SAP SuccessFactors: sites on an employer's own host, and the older boards on SAP's."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin, urlsplit

from job_assets.ingest.feeds.declaration import (
    HOST,
    LABEL,
    Boards,
    DetailSettings,
    Feed,
    site_of,
)
from job_assets.ingest.feeds.details import by_offset, first_that_works, job_in, read_with_details
from job_assets.ingest.markup import html_of, is_xml, xml_tree
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.schema_org import as_list
from job_assets.ingest.systems import (
    HTML,
    XML,
    holds,
    place,
    system,
    system_layout,
    text_of,
)

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_OLDER_HOST = r"career\d*\.(?:successfactors|sapsf)\.(?:com|eu|cn)"
_JOB_PATH = r"/job/[^/]+/(\d{6,})(?:-\w+)?/?"
_HOST_PREFIX = re.compile(r"^(www\.)?[\w-]*(job|career|karriere|recruit)[\w-]*\.(?=.*\.)|^www\.")
# The labels under which employers put these into an older board's filters.
_LABELS = {
    "city": "city|location|ort",
    "region": "state|province",
    "country": "country|^land",
    "workplace": "remote|work.?(place|mode)",
}

BOARDS = Boards(
    "the host of the careers site, or the address of an older board",
    "jobs.sap.com",
    rf"{_OLDER_HOST}/career\?company=\w+|{HOST}",
    domains=r"(successfactors|sapsf)\.(com|eu)",
    addresses={
        rf"({_OLDER_HOST})/[\w/]+\?(?:.*&)?(?:career_)?company=(\w+)": r"\1/career?company=\2",
        rf"({LABEL}\.jobs\.hr\.cloud\.sap|{LABEL}\.jobs2web\.com)": r"\1",
    },
    own_host_paths=rf"(/[\w-]+)?{_JOB_PATH}|/(googlefeed|sitemal)\.xml",
)


def _of_feed(item: Record) -> Record:
    where, title = item.get("g:location") or "", item.get("title") or ""
    title = re.sub(rf"\({re.escape(where.partition(',')[0])}[^()]*\)$", "", title).strip() if where else title
    text = None if (item.get("description") or "").strip() in (title, item.get("title")) else item.get("description")
    own = {"id": item.get("g:id") or item.get("guid"), "url": item.get("link"), "employer": item.get("g:employer")}
    return item | own | {"title": title, "description": text, "location": where}


def _of_older_feed(job: Record) -> Record:
    filters = {str(each.get("label")): each.get("value") for each in job.values() if isinstance(each, dict)}
    told = {
        name: next((value for label, value in filters.items() if re.search(words, label, re.IGNORECASE)), None)
        for name, words in _LABELS.items()
    }
    return {
        "id": job.get("ReqId"),
        "title": job.get("JobTitle"),
        "description": re.sub(r"\[\[\w+\]\]", "", job.get("Job-Description") or ""),
        "location": place(told["city"], told["region"], told["country"]),
        "workplace": told["workplace"],
    }


def _of_page(page: Any) -> Iterator[Record]:
    """The rows of a search, or else one job."""
    link = page.css_first("link[rel=canonical]")
    address = link.attributes["href"] if link else ""
    named = re.search(r"(?:.* [|-] (.+?)(?: Jobs)?|(.+) Jobs)$", text_of(page, "title") or "")
    rows = [(row, link) for row in page.css("tr.data-row") if (link := row.css_first("a.jobTitle-link"))]
    for row, link in rows:
        url = urljoin(address, link.attributes["href"])
        own = {"title": text_of(row, "a.jobTitle-link"), "location": text_of(row, ".jobLocation")}
        yield own | {"id": re.findall(_JOB_PATH, url)[0], "url": url, "employer": named and (named[1] or named[2])}
    if not rows and (text := page.css("[itemprop=description]")):
        stated = {each.attributes["itemprop"]: each.attributes.get("content") for each in page.css("meta[itemprop]")}
        yield {
            "id": next(iter(re.findall(_JOB_PATH, address)), None),
            "url": address,
            "title": text_of(page, "[itemprop=title]"),
            "description": "".join(part.html for part in text),
            "employer": stated.get("hiringOrganization"),
            "location": stated.get("streetAddress")
            or place(*map(stated.get, ("addressLocality", "addressRegion", "addressCountry"))),
            "pubDate": stated.get("datePosted"),
            "g:expiration_date": stated.get("validThrough"),
            "g:job_function": text_of(page, "[data-careersite-propertyid=department]"),
            "shift": text_of(page, "[data-careersite-propertyid=shifttype]"),
        }


def _replies(document: Document) -> list[Record] | None:
    if holds(document, "base.google.com/ns") and is_xml(document, "rss"):
        return [_of_feed(item) for item in as_list(xml_tree(document.text)["channel"].get("item"))]
    if is_xml(document, "Job-Listing"):
        return [_of_older_feed(job) for job in as_list(xml_tree(document.text).get("Job"))]
    if not (holds(document, "j2w") and (page := html_of(document))):
        return None
    # A newer site fills its list by script, so a page without rows is an empty board only if it says so.
    return list(_of_page(page)) or ([] if _total(page) == 0 else None)


def _total(page: Any) -> int | None:
    stated = re.sub(r"\D", "", text_of(page, ".paginationLabel b:last-of-type") or "")
    return int(stated) if stated else 0 if page.css_first("#noresults") else None


def _flattened(job: Record) -> Record:
    url, board = job.get("url"), job.get("live_board") or ""
    host, _, company = (board or urlsplit(url or "").hostname or "").partition("/career?company=")
    return job | {
        "id": f"{company or host or job['title']}/{job['id']}",
        "board": host,
        "url": url or (board and f"https://{board}&career_ns=job_listing&career_job_req_id={job['id']}"),
        "employer": job.get("employer") or company or _HOST_PREFIX.sub("", host).partition(".")[0].title(),
    }


JOBS = system_layout(
    "successfactors",
    {
        "remote_url": "url",
        "title": "title",
        "description": "description",
        "company_name": "employer",
        "location": "location",
        "workplace": "workplace",
        "employment_type": "shift",
        "category": "g:job_function",
        "published_at": "pubDate",
        "expires_at": "g:expiration_date",
    },
    _replies,
    _flattened,
    known=("link", "guid", "g:id", "g:location", "g:employer"),
)


def _search_page(read: "Read", offset: int) -> tuple[int, int]:
    page = read.page(JOBS, "/search/", {"q": "", "startrow": offset}, HTML)
    # Without a total, the end of the list cannot be told.
    total = _total(html_of(page.document))
    return (0, 1) if total is None else (page.rows, total)


def _walk(read: "Read") -> bool:
    if company := read.board.partition("?company=")[2]:
        query = {"company": company, "career_ns": "job_listing_summary", "resultType": "XML"}
        return bool(read.page(JOBS, "/career", query, XML))
    feeds = (partial(read.page, JOBS, path, accept=XML) for path in ("/googlefeed.xml", "/sitemal.xml"))
    return bool(first_that_works(*feeds, partial(by_offset, partial(_search_page, read))))


def _detail(read: "Read", row: Record) -> Record | None:
    if row.get("description") or not row.get("url"):
        return {}
    return job_in(read.reply(urlsplit(row["url"]).path, accept=HTML, gone=(302, 404, 410)), JOBS)


SUCCESSFACTORS = system(
    "successfactors",
    "SAP SuccessFactors",
    "https://www.sap.com",
    JOBS,
    Feed(
        lambda read: read_with_details(read, _walk, partial(_detail, read), drifting=("g:expiration_date",)),
        "Each site publishes a feed for search engines, which needs no key. Its text and terms are the employer's.",
        DetailSettings,
        boards=BOARDS,
        board_url=site_of,
    ),
)
