"""Hacker News's monthly thread "Who is hiring?", through Algolia's API."""

import re
from html import unescape
from typing import TYPE_CHECKING

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.feeds.declaration import Feed, FeedError
from job_assets.ingest.periods import Period
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import LIST_SEPARATOR, Record, under
from job_assets.ingest.systems import listed
from job_assets.parsers.place.location import place_columns

if TYPE_CHECKING:
    from job_assets.ingest.feeds.reads import Read

_THREAD = re.compile(r"(?i)ask hn: who is hiring\?")
_LONGEST_LINE, _LONGEST_TITLE, _LONGEST_NAME = 1_000, 150, 60
_LINK = re.compile(r"(?i)\(?\s*(https?://|www\.)[^\s|]+\s*\)?")
_ROLE = re.compile(
    r"(?i)\b(engineer(s|ing)?|developers?|devs?|swes?|sres?|devops|scientists?|researchers?|designers?|managers?|leads?"
    r"|architects?|analysts?|roles?|positions?|openings|head of|director|vp|cto|founder|operators?|specialists?|staff"
    r"|programmers?|consultants?|interns?|executives?|administrators?|advocates?|writers?|(back|front).?end|full.?stack)\b"
)
_PAY = re.compile(r"[$€£]\s?\d|\d\s?([$€£]|[kK]\b)|\b(USD|EUR|GBP|CAD|CHF|AUD)\b.*\d|\d.*\b(USD|EUR|GBP|CAD|CHF|AUD)\b")
_NO_COUNTRIES = r"\b(AI|ML|QA|IT|PM|BI|HR|AR|PR|TV|SE|PHP)\b"
_KIND = re.compile(r"(?i)\b((full|part).?time|contract(or)?|freelance|internship)\b")
_SUBJECT = re.compile(
    r"(?:At )?((?:[A-Z0-9][\w.&'-]* ?){1,4}?)(?: is|,? [Ww]e(?:'re| are)| are) (?:hiring|looking|seeking)"
)


def _comments(document: Document) -> list[Record] | None:
    """Only the first level of the thread holds postings. The same account's other threads hold job seekers."""
    if (comments := under(document.json, "children")) is not None:
        if not _THREAD.match(str(document.json.get("title"))):
            return None
        return [each for each in comments if isinstance(each, dict) and each.get("text")]
    return [
        hit | {"id": hit.get("objectID"), "text": hit["comment_text"]}
        for hit in under(document.json, "hits") or ()
        if isinstance(hit, dict) and hit.get("comment_text") and hit.get("parent_id") == hit.get("story_id")
        if "story_title" not in hit or _THREAD.match(str(hit["story_title"]))
    ] or None


def _from_first_line(comment: Record) -> Record:
    """By custom it names the employer, and then the role, the place and the pay in any order."""
    first = re.split(r"<p>|\n", comment["text"].removeprefix("<p>"), maxsplit=1)[0][:_LONGEST_LINE]
    line = _LINK.sub(" ", unescape(re.sub(r"<[^<>]*>", "", first))).strip()
    head, *parts = (part.strip() for part in (line.split("|") if "|" in line else re.split(r" [—–•-] ", line)))
    if parts and len(re.sub(r"\(.*\)", "", head)) <= _LONGEST_NAME:
        if _ROLE.fullmatch(head.rpartition(" ")[2]) and not any(map(_ROLE.search, parts)):
            head, parts = parts[0], [head, *parts[1:]]
        employer = re.sub(r"\s*\(.*\)", "", head)
        parts += re.findall(r"\((.*?)\)", head)
    else:
        subject = _SUBJECT.match(line)
        employer, parts = subject[1] if subject and subject[1] != "We" else "", []
    role = next((part for part in parts if _ROLE.search(part) and not _PAY.search(part)), None)
    others = [part for part in parts if part and part != role]
    return comment | {
        "url": f"https://news.ycombinator.com/item?id={comment['id']}",
        "role": (role or " ".join(line.split()) or "Who is hiring?")[:_LONGEST_TITLE],
        "employer": employer,
        "parts": listed(part.replace(";", ",") for part in others if not _PAY.search(part)),
        "pay": next(filter(_PAY.search, others), None),
        "kind": next(filter(_KIND.search, others), None),
    }


def _with_places(fields: pl.DataFrame) -> pl.DataFrame:
    """Keeps the parts of the first line that name a place or a workplace."""
    parts = pl.col("location").str.split(LIST_SEPARATOR)
    distinct = fields.select(parts.explode().drop_nulls().unique()).with_columns(country_hint=None)
    found = place_columns(distinct.with_columns(pl.col("location").str.replace_all(_NO_COUNTRIES, "")))
    places = distinct["location"].filter(found["country_code"].is_not_null() | found["workplace"].is_not_null())
    kept = parts.list.filter(pl.element().is_in(places.to_list()))
    return fields.with_columns(location=kept.list.join(LIST_SEPARATOR).replace("", None))


COMMENTS = Layout(
    "thread",
    {
        "remote_id_on_provider": "id",
        "remote_url": "url",
        "title": "role",
        "description": "text",
        "company_name": "employer",
        "location": "parts",
        "employment_type": "kind",
        "salary_text": "pay",
        "published_at": "created_at",
        # A comment stays when its job is filled, so reading it again is no sign of life.
        "fetched_at": "created_at",
    },
    signature=("id", "text", "story_id"),
    ignored=("*",),
    unwrap=_comments,
    is_wrapped=True,
    prepare=_from_first_line,
    convert=_with_places,
)


def _read(read: "Read") -> bool:
    reply = read.reply("/api/v1/search_by_date", {"tags": "story,author_whoishiring"}, gone=())
    threads = [hit for hit in under(reply and reply.json, "hits") or () if _THREAD.match(hit.get("title") or "")]
    if not threads:
        raise FeedError("The search found no hiring thread.")
    read.page(COMMENTS, f"/api/v1/items/{int(threads[0]['objectID'])}")
    return False


HACKERNEWS = Source(
    "hackernews",
    'The postings in Hacker News\'s monthly thread "Who is hiring?".',
    POSTINGS,
    (COMMENTS,),
    Period.DAY,
    Provider("hackernews", "Hacker News", "https://news.ycombinator.com"),
    lists_open_jobs=True,
    feed=Feed(
        _read,
        "Algolia's API needs no key. Each comment is its writer's, and may hold a name or an e-mail address.",
        base_url="https://hn.algolia.com",
        own_boards=(None,),
    ),
)
