"""Any career page that describes its jobs with schema.org's JobPosting, in JSON-LD."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin, urlsplit

from job_assets.core.versions import fingerprint
from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Boards, Feed, Seconds, Settings
from job_assets.ingest.feeds.page_marks import is_general_page, read_elsewhere, saved_from
from job_assets.ingest.markup import html_of
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.schema_org import as_list, job_postings, pay_of, places_of, said

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_TELLING = ("title", "name", "jobLocation")


def _postings(document: Document) -> list[Record] | None:
    if not (found := job_postings(document)):
        return None
    skipped = read_elsewhere(document)
    return [posting for position, posting in enumerate(_identified(found, document)) if position not in skipped]


def _identified(postings: list[Record], document: Document) -> Iterator[Record]:
    """Gives each its `page` and `identifier`, from nothing that another job of the document has too."""
    html = html_of(document)
    link = html.css_first("link[rel=canonical][href^=http]") if html else None
    addresses = [url for url in (saved_from(document) if html else None, link and link.attributes["href"]) if url]
    base = addresses[0] if addresses else ""
    stated = [(_own_url(each, base), _own_id(each), ascii([each.get(name) for name in _TELLING])) for each in postings]
    jobs = set(stated)
    urls, ids = Counter(url for url, _, _ in jobs), Counter(own_id for _, own_id, _ in jobs)
    texts = defaultdict(set)
    for posting, (_, _, telling) in zip(postings, stated, strict=True):
        texts[telling].add(str(posting.get("description")))
    for posting, (url, own_id, telling) in zip(postings, stated, strict=True):
        pages = [url] if url and urls[url] == 1 else []
        if len(jobs) == 1:
            pages += addresses
        page = next((page for page in pages if not is_general_page(page)), None)
        own_id = own_id if ids[own_id] == 1 else None
        # Where jobs share their title and place, only their texts tell them apart.
        text = str(posting.get("description"))
        if not own_id and len(texts[telling]) > 1:
            own_id = f"{posting.get('title') or posting.get('name')}/{fingerprint(telling, text)}"
        yield posting | {"page": page, "site": base or url, "identifier": own_id}


def _own_url(posting: Record, base: str) -> str | None:
    if isinstance(url := posting.get("url"), str) and url.strip():
        with suppress(ValueError):
            return url if (url := urljoin(base, url.strip())).startswith(("http://", "https://")) else None
    return None


def _own_id(posting: Record) -> str | None:
    """Some sites give every job the employer's."""

    def value(thing: Any) -> str:
        identifier = thing.get("identifier") if isinstance(thing, dict) else None
        return str(said(next(iter(as_list(identifier)), None), "value") or "")

    own_id, employer = value(posting), posting.get("hiringOrganization")
    return None if own_id.casefold() in ("", value(employer).casefold(), str(said(employer)).casefold()) else own_id


def _flattened(posting: Record) -> Record:
    employer = posting.get("hiringOrganization")
    is_remote = "TELECOMMUTE" in str(posting.get("jobLocationType")).upper()
    # Where applicants must live is a remote job's place. It says nothing of visas.
    places = (is_remote and posting.get("applicantLocationRequirements")) or posting.get("jobLocation")
    location = places_of(places)
    # An identifier is only unique within its employer.
    owner = said(employer) or urlsplit(posting["site"] or "").hostname or said(employer, "@id") or ""
    own_id = posting["identifier"] or f"{posting.get('title') or posting.get('name')}/{location}"
    text = (posting.get("description"), posting.get("eligibilityToWorkRequirement"))
    return posting | {
        "identifier": posting["page"] or f"{owner}/{own_id}",
        "description": "\n\n".join(part for part in text if isinstance(part, str)),
        "hiringOrganization": employer if isinstance(employer, dict) else {"name": employer},
        "jobLocation": location,
        "jobLocationType": "remote" if is_remote else None,
        "baseSalary": pay_of(next(iter(as_list(posting.get("baseSalary"))), None)),
    }


JOB_POSTINGS = Layout(
    "JobPosting",
    {
        "remote_id_on_provider": "identifier",
        "remote_url": ("page", "url", "site"),
        "title": ("title", "name"),
        "description": "description",
        "company_name": "hiringOrganization.name",
        "company_url": ("hiringOrganization.sameAs", "hiringOrganization.url"),
        "sector": "industry",
        "location": "jobLocation",
        "workplace": "jobLocationType",
        "employment_type": "employmentType",
        "category": "occupationalCategory",
        "positions": "totalJobOpenings",
        "salary": "baseSalary.low",
        "salary_max": "baseSalary.high",
        "currency_code": ("baseSalary.currency", "salaryCurrency"),
        "salary_frequency": "baseSalary.period",
        "published_at": "datePosted",
        "expires_at": "validThrough",
    },
    signature=("title", "@type"),
    # schema.org has hundreds of properties, and a page may use any of them.
    ignored=("*",),
    unwrap=_postings,
    is_wrapped=True,
    prepare=_flattened,
)


class _Settings(Settings):
    delay_seconds: Seconds = 1


def _read(read: "Read") -> bool:
    from job_assets.ingest.feeds.crawling import Crawl

    return Crawl(read, JOB_POSTINGS).run()


CAREER_PAGE = Source(
    "career_page",
    "Career pages that describe their jobs with schema.org's JobPosting.",
    POSTINGS,
    (JOB_POSTINGS,),
    Period.DAY,
    Provider("career_page", "Career pages"),
    lists_open_jobs=True,
    feed=Feed(
        _read,
        "Each site has its own terms. Its robots.txt is obeyed, and its pages are read a second or more apart.",
        _Settings,
        boards=Boards(
            "the address of a job page, a list of jobs or a sitemap",
            "https://example.com/careers",
            r"https?://[\w.-]+(:\d{1,5})?(/\S*)?",
            are_sites=True,
        ),
    ),
)
