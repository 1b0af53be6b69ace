"""Employers' boards on iCIMS."""

import re
from itertools import count
from typing import TYPE_CHECKING, Any

from job_assets.ingest.feeds.declaration import (
    LABEL,
    Boards,
    DetailSettings,
    Feed,
    site_of,
)
from job_assets.ingest.feeds.details import job_in, read_with_details
from job_assets.ingest.markup import html_of
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.ingest.schema_org import PAY_FIELDS, job_postings, pay_of, places_of
from job_assets.ingest.systems import (
    HTML,
    holds,
    listed,
    system,
    system_layout,
    text_of,
)

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_JOB_URL = re.compile(r"https?://([^/]+)/jobs/(\d+)/[^?]*")
# Each employer chooses its fields and their labels.
_LABELS = {
    "location": r"^(job |primary )?locations?\b",
    "category": "category|department",
    "schedule": "(position|employment|job) type|schedule",
    "workplace": "remote|work.?(place|mode|arrangement)",
    "pay": "salary|pay (range|rate)|compensation",
}


def _job(url: str, node: Any) -> Record:
    """From a card of the list, or the head of a job's page."""
    labels = node.css(".header .field-label, .iCIMS_JobHeaderField")
    said_under = {
        " ".join(label.text().split()): " ".join(label.parent.text().replace(label.text(), "", 1).split())
        for label in labels
    }
    fields = {
        name: next((value for label, value in said_under.items() if re.search(words, label, re.IGNORECASE)), None)
        for name, words in _LABELS.items()
    }
    host, number = _JOB_URL.findall(url)[0]
    return fields | {"id": number, "board": host, "url": url.partition("?")[0], "requisition": said_under.get("ID")}


def _replies(document: Document) -> list[Record] | None:
    if not (holds(document, "iCIMS_") and (page := html_of(document))):
        return None
    if (head := page.css_first(".iCIMS_JobContent")) and (postings := job_postings(document)):
        return [postings[0] | _job(postings[0]["url"], head)]
    employer = (text_of(page, "title") or "").partition("Job Listings at ")[2]
    cards = [
        _job(card.css(".title a")[0].attributes["href"] or "", card)
        | {"title": text_of(card, "h3, h2"), "summary": text_of(card, ".description"), "employer": employer}
        for card in page.css(".iCIMS_JobCardItem")
    ]
    # Links to jobs outside any card are a list in another form, and no empty board.
    is_empty = holds(document, "iCIMS_JobSearchTable") and not page.css_first("a[href*='/job?']")
    return cards if cards or is_empty else None


def _flattened(job: Record) -> Record:
    """`salaryCurrency` may hold the whole of the pay, as text."""
    currency = job.get("salaryCurrency") or ""
    return job | {
        "id": f"{job.get('live_board') or job['board']}/{job['id']}",
        "location": places_of(job.get("jobLocation")) or listed(map(str.strip, (job["location"] or "").split("|"))),
        "pay_text": currency if re.search(r"\d", currency) else job["pay"],
        "pay": pay_of(job.get("baseSalary")),
    }


JOBS = system_layout(
    "icims",
    {
        "remote_url": "url",
        "title": "title",
        "description": "description",
        "company_name": ("hiringOrganization.name", "employer"),
        "location": "location",
        "workplace": ("jobLocationType", "workplace"),
        "employment_type": ("schedule", "employmentType"),
        "category": ("occupationalCategory", "category"),
        **PAY_FIELDS,
        "salary_text": "pay_text",
        "published_at": "datePosted",
        "expires_at": "validThrough",
        "requisition_id": "requisition",
    },
    _replies,
    _flattened,
    known=("@type", "jobLocation", "salaryCurrency", "baseSalary"),
)


def _walk(read: "Read") -> bool:
    for number in count():
        page = read.page(JOBS, "/jobs/search", {"ss": 1, "in_iframe": 1, "pr": number}, HTML)
        html = html_of(page.document)
        if not (page.rows and html and html.css_first("link[rel=next]")):
            break
    return bool(page.rows or not number)


def _read(read: "Read") -> bool:
    def detail(row: Record) -> Record | None:
        return job_in(read.reply(f"/jobs/{row['id']}/job/job", {"in_iframe": 1}, HTML), JOBS)

    return read_with_details(read, _walk, detail)


ICIMS = system(
    "icims",
    "iCIMS",
    "https://www.icims.com",
    JOBS,
    Feed(
        _read,
        "Its API is for partners, so the public careers pages are read. Their text and terms are the employer's.",
        DetailSettings,
        boards=Boards(
            "the host of the careers site",
            "careers-buspatrol.icims.com",
            rf"{LABEL}\.icims\.com",
            addresses={rf"(?!www\.)({LABEL}\.icims\.com)": r"\1"},
        ),
        board_url=site_of,
    ),
)
