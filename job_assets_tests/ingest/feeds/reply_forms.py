"""Each hiring system's replies as forms to fill in: from its recordings, or else from its fixtures."""

import json
import re
from dataclasses import dataclass
from functools import cache

from job_assets_tests.warehouses import FIXTURES

RECORDINGS = FIXTURES.resolve().parents[2] / "shared" / "data"


def _key(name):
    return rf'"{name}": "?((?<=")(?:[^"\\]|\\.)*|\d+)'


def _tag(name):
    return rf"(?s)<{name}\b[^>]*>\s*(?:<!\[CDATA\[)?\s*(.*?)\s*(?:\]\]>)?\s*</{name}>"


@dataclass(frozen=True)
class _Shape:
    rows: str  # the key that holds them, or a pattern of one
    id: str  # these three are patterns, whose first match in a row or a detail is filled in
    title: str
    text: str
    recordings: str = ""  # a pattern of the list's file, and of the detail's if there is one
    employer: str = "Teapot"  # as the recordings name it


_SHAPES = {
    "greenhouse": _Shape("jobs", _key("id"), _key("title"), _key("content"), "stripe_jobs_content.json", "Stripe"),
    "lever": _Shape("", _key("id"), _key("text"), _key("description"), "matchgroup_postings.json"),
    "ashby": _Shape("jobs", _key("id"), _key("title"), _key("descriptionHtml"), "ramp_board*"),
    "workday": _Shape("jobPostings", r"(JR\d+)", _key("title"), _key("jobDescription"), "nvidia*"),
    "smartrecruiters": _Shape("content", _key("id"), _key("name"), _key("text"), "equinox*", "Equinox"),
    "workable": _Shape("jobs", _key("shortcode"), _key("title"), _key("description"), "crewai*", "CrewAI"),
    "recruitee": _Shape("offers", _key("id"), _key("title"), _key("description"), "bunq*", "bunq"),
    "recruitee/xml": _Shape("(?s)<offer>.*?</offer>", _tag("id"), _tag("title"), _tag("description")),
    "personio": _Shape("(?s)<position>.*?</position>", _tag("id"), _tag("name"), _tag("value"), "*", "Parent Ltd."),
    "teamtailor": _Shape("(?s)<item>.*?</item>", _tag("guid"), _tag("title"), _tag("description"), "*.rss", "UpCloud"),
    "bamboohr": _Shape("result", r'(?:"id": "|careers/)(\d+)', _key("jobOpeningName"), _key("description"), "*"),
    "breezy": _Shape("", _key("id"), _key("name"), _key("description"), "*", "Matroid"),
    "rippling": _Shape("", _key("uuid"), _key("name"), _key("role"), "*", "Pythian"),
    "oracle": _Shape("requisitionList", _key("Id"), _key("Title"), _key("ExternalDescriptionStr"), "*"),
    "successfactors": _Shape(
        r'(?s)<tr class="data-row.*?</tr>',
        r'/job/[^/"]+/(\d+)/',
        r'(?:class="jobTitle-link"|itemprop="title")[^>]*>([^<]*\w)',
        r'(?s)class="jobdescription"><p>(.*?)</p>',
        "*",
        "SAP",
    ),
    "icims": _Shape(
        r'(?s)<li class="iCIMS_JobCardItem.*?</li>',
        r"/jobs/(\d+)/",
        r'(?:<h3\s*>\s*|"title": ?")([^<"]*\w)',
        r'"description": ?"((?:[^"\\]|\\.)*)',
        "*",
        "BusPatrol",
    ),
}
_TOTALS = re.compile(r'("(?:total|totalFound|totalCount|TotalJobsCount)": |</b> of <b>)\d+')
_BLANK = re.compile(r"@([A-Z]+)@")
# What would need escaping in one of the formats.
_SPECIAL = re.compile(r'[\x00-\x1f"\\<>&@]+')


@dataclass(frozen=True)
class Form:
    envelope: str
    rows: list[str]
    detail: str | None
    is_json: bool

    def page(self, jobs, total, employer):
        rows = ("," * self.is_json).join(_filled(self.rows[job.id % len(self.rows)], job, employer) for job in jobs)
        values = {"ROWS": rows, "TOTAL": str(total), "EMPLOYER": employer}
        return _BLANK.sub(lambda blank: values[blank[1]], self.envelope)

    def detail_of(self, job, employer):
        return _filled(self.detail, job, employer)


def _filled(form, job, employer):
    values = {"ID": str(job.id), "TITLE": job.title, "TEXT": job.text, "EMPLOYER": employer}
    return _BLANK.sub(lambda blank: _SPECIAL.sub(" ", values[blank[1]]), form)


@cache
def form_of(name, is_recorded):
    shape, source = _SHAPES[name], name.partition("/")[0]
    is_recorded = is_recorded and shape.recordings
    files = RECORDINGS.glob(f"*/{source}/{shape.recordings}") if is_recorded else (FIXTURES / source).iterdir()
    employer = re.escape(shape.employer if is_recorded else "Teapot")
    listing, *details = (
        re.sub(rf'(?<=[">]){employer}(?=["<])|(?<=Listings at ){employer}', "@EMPLOYER@", _text_of(path))
        for path in sorted(files, key=lambda path: "detail" in path.name)
    )
    if is_json := listing[0] in "[{":
        holder = {"": json.loads(listing)}
        found = _holding(holder, shape.rows)
        # A row's own keys come before those of the objects inside it.
        plain_first = (
            sorted(row.items(), key=lambda item: isinstance(item[1], dict | list)) for row in found[shape.rows]
        )
        rows = [json.dumps(row) for row in map(dict, plain_first) if row.get("isListed") is not False]
        found[shape.rows] = ["@ROWS@"]
        envelope = json.dumps(holder[""]).replace('"@ROWS@"', "@ROWS@")
    else:
        rows, parts = re.findall(shape.rows, listing), re.split(shape.rows, listing)
        envelope = f"{parts[0]}@ROWS@{parts[-1]}"
    detail = _blanked(details[0], shape) if details else None
    return Form(_TOTALS.sub(r"\1@TOTAL@", envelope), [_blanked(row, shape) for row in rows], detail, is_json)


def _text_of(path):
    text = path.read_text(encoding="utf-8")
    return json.dumps(json.loads(text)) if path.suffix == ".json" else text


def _holding(tree, key):
    nodes = [tree]
    for node in nodes:
        if isinstance(node, dict) and key in node:
            return node
        nodes += node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    raise KeyError(key)


def _blanked(reply, shape):
    for pattern, blank in ((shape.text, "@TEXT@"), (shape.title, "@TITLE@")):
        if found := re.search(pattern, reply):
            reply = reply[: found.start(1)] + blank + reply[found.end(1) :]
    return re.sub(rf"(?<![a-zA-Z0-9]){re.escape(re.search(shape.id, reply)[1])}(?![a-zA-Z0-9])", "@ID@", reply)
