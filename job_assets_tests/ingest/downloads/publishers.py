"""Every publisher of a data set, on one loopback server."""

import hashlib
import io
from collections import Counter

import polars as pl

from job_assets.ingest.downloads.fetching import fetch
from job_assets.ingest.downloads.settings import data_sets
from job_assets_tests.ingest.feeds.service import Answer
from job_assets_tests.warehouses import FIXTURES

DOL_PAGE, DOL_FILES = "/agencies/eta/foreign-labor/performance", "/sites/dolgov/files/ETA/oflc/pdfs/"
UK_INDEX = "/api/content/government/publications/register-of-licensed-sponsors-workers"
CANADA_INDEX = "/data/api/action/package_show"
NL_PAGE = "/en/public-register-recognised-sponsors/public-register-work"
HUB_2023 = "/sites/default/files/document/data/h1b_datahubexport-2023.csv"


def workbook(csv):
    file = io.BytesIO()
    pl.read_csv(csv.encode(), infer_schema=False).write_excel(file)
    return file.getvalue()


def filings(year, *employers, quarter=1):
    rows = (
        f"I-200-{year % 100}00{quarter}-{n:06},Certified,{year}-03-01,{name},15-1252,Software Developer,CA,150000,Year"
        for n, name in enumerate(employers)
    )
    header = "CASE_NUMBER,CASE_STATUS,DECISION_DATE,EMPLOYER_NAME,SOC_CODE,JOB_TITLE,WORKSITE_STATE"
    return workbook("\n".join([f"{header},WAGE_RATE_OF_PAY_FROM,WAGE_UNIT_OF_PAY", *rows]))


class File:
    """Served with an ETag and in ranges. The next `cuts` replies break off halfway."""

    def __init__(self, body, cuts=0, honours=("Range", "If-None-Match")):
        self.body, self.cuts, self.honours, self.statuses = body, cuts, honours, []

    def __call__(self, request):
        body = self.body.encode() if isinstance(self.body, str) else self.body
        tag, asked = f'"{hashlib.sha256(body).hexdigest()[:8]}"', request.headers
        answer = Answer(body, headers={"ETag": tag}, is_cut=self.cuts > 0)
        self.cuts -= 1
        if "If-None-Match" in self.honours and asked.get("If-None-Match") == tag:
            answer = Answer(status=304)
        elif "Range" in self.honours and asked.get("If-Range") == tag:
            start = int(asked["Range"].removeprefix("bytes=").rstrip("-"))
            answer.body, answer.status = body[start:], 206 if start < len(body) else 416
            answer.headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
        self.statuses.append(answer.status)
        return answer


class Publishers:
    def __init__(self, warehouse, service):
        self.warehouse, self.service, self.answers = warehouse, service, service.answers
        table = f'base_url = "{service.url}"\nenabled = false\ndelay_seconds = 0\nbackoff_seconds = 0\nattempts = 2\n'
        tables = "".join(f"[downloads.{name}]\n{table}" for name in data_sets(warehouse.home))
        warehouse.home.settings_file.write_text(tables)

    def fetch(self, name, *years):
        return fetch(self.warehouse.lake, data_sets(self.warehouse.home)[name], years)

    def asked(self):
        """How often each path was asked for since the last call."""
        paths = Counter(request.path for request in self.service.requests)
        self.service.requests.clear()
        return paths

    def dol(self, files):
        self.answers[DOL_PAGE] = "".join(f'<a href="{DOL_FILES}{name}">Data</a>' for name in files)
        self.answers.update({DOL_FILES + name: answer for name, answer in files.items()})

    def uk(self, day, *employers):
        body = "Organisation Name,Route\n" + "".join(f"{name},Skilled Worker\n" for name in employers)
        path = f"/media/{day}/register.csv"
        file = {"content_type": "text/csv", "file_size": len(body), "url": f"https://assets.example{path}"}
        self.answers[UK_INDEX] = {"public_updated_at": f"{day}T09:00:00+01:00", "details": {"attachments": [file]}}
        self.answers[path] = body

    def nl(self, day, banner=""):
        page = (FIXTURES / "nl_ind/register.html").read_text()
        self.answers[NL_PAGE] = f"{page}<p>{banner}The overview was last updated on {day}.</p>"

    def canada(self, modified="2019-01-01"):
        def index(request):
            name = "positive" if request.query["id"].startswith("90fed587") else "negative"
            listed = {"name": "2018Q4-Employers", "last_modified": modified}
            urls = {"en": f"https://canada.example/{name}.csv", "fr": "https://canada.example/french.csv"}
            return {"result": {"resources": [{**listed, "language": [each], "url": urls[each]} for each in urls]}}

        self.answers[CANADA_INDEX] = index
        for name in ("positive.csv", "negative.csv"):
            self.answers[f"/{name}"] = (FIXTURES / "canada_lmia" / name).read_bytes()
