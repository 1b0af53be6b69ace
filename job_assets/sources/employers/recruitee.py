"""Employers' boards on Recruitee."""

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from job_assets.core import clock
from job_assets.ingest.feeds.declaration import HOST, LABEL, Boards, Feed, host_under
from job_assets.ingest.feeds.details import first_that_works
from job_assets.ingest.markup import is_xml, xml_tree
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.schema_org import as_list
from job_assets.ingest.systems import XML, holds, listed, marked, place, sections, system, system_layout

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_JSON, _XML = ("/api/offers/", ""), ("/api/feeds/offers.xml", XML)
_JSON_NEEDS_A_TOKEN_FROM = date(2027, 2, 10)

BOARDS = Boards(
    "the name in NAME.recruitee.com, or the employer's own host",
    "bunq",
    f"{LABEL}|{HOST}",
    addresses={rf"(?!(?:www|app)\.)({LABEL})\.recruitee\.com": r"\1"},
    own_host_paths=r"(/l/\w+)?/o/[\w-]+(/c/new)?/?",
)


def _replies(document: Document) -> list[Record] | None:
    """The JSON, the XML that has the same names, or the XML that is documented for job boards."""
    if is_xml(document, "offers"):
        return as_list(xml_tree(document.text).get("offer"))
    if holds(document, "<description_requirements") and is_xml(document, "jobs"):
        return [job | {"id": job.get("reference")} for job in as_list(xml_tree(document.text).get("job"))]
    return [document.json["offer"]] if "offer" in document.json else marked(document.json["offers"], "careers_url")


def _flattened(job: Record) -> Record:
    stated = job.get("locations") or [job]
    places = as_list(stated.get("location")) if isinstance(stated, dict) else stated
    # Several can be true. The one that asks the least of an applicant is taken.
    kinds = (kind for kind in ("remote", "hybrid", "on_site") if str(job.get(kind)).lower() == "true")
    url = job.get("careers_url") or job.get("url")
    text = job.get("description_requirements") or job.get("description")
    return job | {
        "board": url and BOARDS.named_by(url),
        "careers_url": url,
        "description": sections((None, text), (None, job.get("requirements"))),
        "locations": listed(place(each.get("city"), each.get("state"), each.get("country")) for each in places),
        "workplace": next(kinds, None),
    }


JOBS = system_layout(
    "recruitee",
    {
        "remote_url": "careers_url",
        "title": "title",
        "description": "description",
        "company_name": ("company_name", "company"),
        "location": ("locations", "location"),
        "country_hint": "country_code",
        "workplace": "workplace",
        "employment_type": ("employment_type_code", "contract_type"),
        "seniority": ("experience_code", "experience"),
        "category": "department",
        "salary": "salary.min",
        "salary_max": "salary.max",
        "currency_code": "salary.currency",
        "salary_frequency": "salary.period",
        "published_at": ("published_at", "posted"),
        "expires_at": "close_at",
    },
    _replies,
    _flattened,
)


def _read(read: "Read") -> bool:
    routes = (_JSON, _XML) if clock.now().date() < _JSON_NEEDS_A_TOKEN_FROM else (_XML, _JSON)
    first_that_works(*(partial(read.page, JOBS, path, accept=accept) for path, accept in routes))
    return True


RECRUITEE = system(
    "recruitee",
    "Recruitee",
    "https://recruitee.com",
    JOBS,
    Feed(
        _read,
        "The XML feed needs no key, nor does the JSON before 10 February 2027. The text belongs to each employer.",
        boards=BOARDS,
        board_url=host_under("recruitee.com"),
    ),
)
