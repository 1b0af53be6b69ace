"""The descriptions in the real sample files, so that labels can point at a passage without copying it."""

import csv
import html
import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import feedparser
from selectolax.lexbor import LexborHTMLParser

from benchmarks.accuracy import LABELS, SHARED_DATA

# The fields that hold each file's text. Records are counted from 0, in the order of the file.
TEXT_FIELDS = {
    "postings/linkedin-2024/postings_sample.csv": ["description"],
    "postings/linkedin-2019/df_linkedin_California.csv": ["Description"],
    "postings/glassdoor/glassdoor_jobs.csv": ["Job Description"],
    "postings/glassdoor/glassdoor_1.csv": ["Job Description"],
    "postings/jobspy/2024-05/jobs.csv": ["description"],
    "postings/jobspy/2025-06/jobs.csv": ["description"],
    "postings/github-jobs/2018/positions.json": ["description"],
    "postings/github-jobs/2020/positions.json": ["description"],
    "postings/wellfound/response_2024-03-26_23-17-12_page_1.json": ["description"],
    "postings/wellfound/response_2024-03-26_23-17-12_page_2.json": ["description"],
    "postings/wellfound/response_2024-03-26_23-17-12_page_3.json": ["description"],
    "postings/linkedin-2019/linkedin_1.csv": ["Description"],
    "postings/indeed/df_all_indeed.csv": ["Summary"],
    "postings/dice-derived/dice_com-job_us_sample.csv": ["Designation", "Required Skills"],
    "postings/jobtech-api/response_1691151645192B.json": ["text"],
    "postings/jobtech-api/response_1691500646421G.json": ["text"],
    "postings/stackoverflow-rss/stack-ruby-response.xml": ["summary"],
    "labelled/skillspan_dev.jsonl": ["sentence"],
    "feeds/arbeitnow/page1_2026-05.json": ["description"],
    "feeds/ashby/ramp_board_compensation.json": ["descriptionHtml"],
    "feeds/greenhouse/stripe_jobs_content.json": ["content"],
    "feeds/lever/matchgroup_postings.json": ["descriptionPlain", "additionalPlain"],
    "feeds/remoteok/api_2026-03.json": ["description"],
    "feeds/remotive/remote_jobs_2026-07.json": ["description"],
}


def _records(node: Any, field: str) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict) and field in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _records(child, field)


def _plain(markup: str) -> str:
    """Kept apart from the loader's cleaning, so that a change there does not move the labels' offsets."""
    lines = re.sub(r"(</(?:p|li|div|h\d)>|<br ?/?>)", "\\1\n", html.unescape(markup))
    return re.sub(r"\s*\n\s*", "\n", LexborHTMLParser(lines).text()).replace("\\", "").replace("\xa0", " ").strip()


def _read(file: str) -> list[dict[str, Any]]:
    with (SHARED_DATA / file).open(encoding="utf-8", newline="") as source:
        match file.rpartition(".")[2]:
            case "csv":
                return list(csv.DictReader(source))
            case "xml":
                return list(feedparser.parse(source.read()).entries)
            case "jsonl":
                return [{"sentence": " ".join(json.loads(line)["tokens"])} for line in source]
            case _:
                return list(_records(json.load(source), TEXT_FIELDS[file][0]))


@cache
def _texts(file: str) -> list[str]:
    return ["\n".join(record.get(field) or "" for field in TEXT_FIELDS[file]) for record in _read(file)]


def description(file: str, record: int) -> str:
    return _plain(_texts(file)[record])


def labelled(name: str, part: str) -> list[dict[str, str]]:
    """One part of a label file. A row that names a `file` gets its `text` from there."""
    with (LABELS / f"{name}.csv").open(encoding="utf-8", newline="") as source:
        rows = [row for row in csv.DictReader(source) if row["part"] == part]
    for row in rows:
        if row.get("file"):
            row["text"] = description(row["file"], int(row["record"]))[int(row["start"]) : int(row["end"])]
    return rows
