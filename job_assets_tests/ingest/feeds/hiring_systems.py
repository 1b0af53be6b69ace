"""Every hiring system on loopback, each with its known paging, ceilings, rate limits and answer to an unknown board.

systems = HiringSystems()
systems.add("workday", board_name("workday", "teapot"), jobs=45)
turn_on(home, "workday", [board_name("workday", "teapot")], systems.url_of("workday"), None)
"""

import json
import re
import threading
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from urllib.parse import unquote

from job_assets.core import clock
from job_assets_tests.ingest.feeds.reply_forms import RECORDINGS, form_of
from job_assets_tests.ingest.feeds.service import Answer, Service

# For each system: a board's name, and what shows that board in a request's host and path.
_BOARDS = {
    "greenhouse": ("{}", r"/v1/boards/([^/]+)/jobs"),
    "lever": ("{}", r"/v0/postings/([^/]+)"),
    "ashby": ("{}", r"/posting-api/job-board/([^/]+)"),
    "workday": ("{}.wd1.myworkdayjobs.com/Careers", r"^([^/]+)/wday/cxs/[^/]+(/[^/]+)"),
    "smartrecruiters": ("{}", r"/v1/companies/([^/]+)/postings"),
    "workable": ("{}", r"/api/v1/widget/accounts/([^/]+)"),
    "recruitee": ("{}", r"^([^/]+?)(?:\.recruitee\.com)?(?=/)"),
    "personio": ("{}", r"^([^/]+)\.jobs\.personio\.\w+"),
    "teamtailor": ("{}", r"^([^/]+?)(?:\.teamtailor\.com)?(?=/)"),
    "bamboohr": ("{}", r"^([^/]+)\.bamboohr\.com"),
    "breezy": ("{}", r"^([^/]+)\.breezy\.hr"),
    "rippling": ("{}", r"/platform/api/ats/v1/board/([^/]+)/jobs"),
    "oracle": ("{}.fa.us2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_1", r"^([^/]+)"),
    "successfactors": ("jobs.{}.example", r"^([^/]+)"),
    "icims": ("careers-{}.icims.com", r"^([^/]+)"),
}
SYSTEMS = list(_BOARDS)
NOT_FOUND = Answer(status=404)
_UNKNOWN = {
    "workday": Answer(status=422),
    "smartrecruiters": Answer({"offset": 0, "limit": 100, "totalFound": 0, "content": []}),
    "personio": Answer(status=307, headers={"Location": "https://personio.example/"}),
    "bamboohr": Answer(status=302, headers={"Location": "https://www.bamboohr.example/"}),
    "breezy": Answer(status=302, headers={"Location": "https://breezy.example/"}),
}
_AT_ONCE = {"workable": 2, "breezy": 4, "smartrecruiters": 8}
_IN_A_SECOND = {"smartrecruiters": 10}


def board_name(source, employer):
    return _BOARDS[source][0].format(employer)


def _shown(board):
    """What a request shows of a board's name."""
    return re.sub(r"^eu:|/recruiting/[^/]+|/hcmUI/.*|/career\?.*", "", board).lower()


@dataclass
class Job:
    id: int
    title: str
    text: str
    family: str | None = "engineering"  # its value of Workday's facet


@dataclass
class Board:
    form: object
    employer: str
    jobs: list[Job] = field(default_factory=list)

    def page(self, start=0, size=None, total=None, jobs=None):
        jobs = self.jobs if jobs is None else jobs
        return self.form.page(jobs[start:][:size], len(jobs) if total is None else total, self.employer)


class HiringSystems(Service):
    """`details` and `refusals` count requests by system. `answers[path]` overrides any answer."""

    def __init__(self, replays_recordings=True, latency_seconds=0):
        self.is_recorded = replays_recordings and (RECORDINGS / "employer-systems").is_dir()
        self.enforces_rates = True
        self.latency_seconds, self.ceilings = latency_seconds, {"workday": 2_000, "oracle": 10_000}
        self.boards, self.ids, self.lock = {}, count(9_000_000), threading.Lock()
        self.details, self.refusals, self.at_once, self.recent = Counter(), Counter(), Counter(), defaultdict(deque)
        super().__init__(keeps_alive=True)

    def url_of(self, source):
        return f"{self.url}/{source}"

    def job(self, title=None, text=None):
        number = next(self.ids)
        return Job(number, title or f"Job {number}", text or f"Brew pot {number}.")

    def add(self, source, board, jobs=3, employer="Teapot"):
        """`board` is as the settings spell it. The jobs of the Board that is returned may be changed at any time."""
        name = "recruitee/xml" if source == "recruitee" and not self.is_recorded else source
        added = Board(form_of(name, self.is_recorded), employer, [self.job() for _ in range(jobs)])
        self.boards[source, _shown(board)] = added
        return added

    def board(self, source, board):
        return self.boards[source, _shown(board)]

    def answer(self, request):
        _, source, path = request.path.split("/", 2)
        with self.lock:
            self.at_once[source] += 1
            is_too_fast = self.enforces_rates and self._is_too_fast(source)
            self.refusals[source] += is_too_fast
        try:
            time.sleep(self.latency_seconds)
            if is_too_fast:
                return Answer(status=403) if source == "breezy" else Answer(status=429, headers={"Retry-After": 1})
            if request.path in self.answers:
                return super().answer(request)
            address = f"{request.headers.get('X-Forwarded-Host', '')}/{unquote(path)}"
            named = re.search(_BOARDS[source][1], address)
            if not (board := named and self.boards.get((source, "".join(named.groups()).lower()))):
                return _UNKNOWN.get(source, NOT_FOUND)
            return getattr(self, f"_{source}", self._whole)(board, address[named.end() :], request) or NOT_FOUND
        finally:
            with self.lock:
                self.at_once[source] -= 1

    def _is_too_fast(self, source):
        recent, now = self.recent[source], time.monotonic()
        recent.append(now)
        while recent[0] < now - 1:
            recent.popleft()
        return self.at_once[source] > _AT_ONCE.get(source, 1e9) or len(recent) > _IN_A_SECOND.get(source, 1e9)

    def _job(self, source, board, text):
        with self.lock:
            self.details[source] += 1
        asked = set(re.findall(r"\d+", text))
        return next((job for job in board.jobs if str(job.id) in asked), None)

    def _detail(self, source, board, text):
        job = self._job(source, board, text)
        return job and board.form.detail_of(job, board.employer)

    def _whole(self, board, rest, request):
        return not rest and board.page()

    def _workday(self, board, rest, request):
        if rest != "/jobs":
            return self._detail("workday", board, rest)
        asked, ceiling = json.loads(request.body or "{}"), self.ceilings["workday"]
        if asked.keys() != {"appliedFacets", "limit", "offset", "searchText"} or asked["limit"] > 20:
            return Answer(status=400)
        families = asked["appliedFacets"].get("jobFamilyGroup")
        jobs = [job for job in board.jobs if not families or job.family in families]
        offset = asked["offset"] if asked["offset"] < ceiling else 0
        page = board.page(offset, asked["limit"], 0 if offset else min(len(jobs), ceiling), jobs)
        counts = {"jobFamilyGroup": Counter(job.family for job in jobs if job.family), "timeType": {"full": len(jobs)}}
        facets = [
            {"facetParameter": name, "values": [{"id": value, "count": n} for value, n in values.items()]}
            for name, values in counts.items()
        ]
        return json.loads(page) | {"facets": facets}

    def _smartrecruiters(self, board, rest, request):
        if rest:
            return self._detail("smartrecruiters", board, rest)
        return board.page(int(request.query.get("offset", 0)), min(int(request.query.get("limit", 100)), 100))

    def _recruitee(self, board, rest, request):
        if rest == "/api/offers/":
            return board.page() if self.is_recorded and clock.now().date() < date(2027, 2, 10) else Answer(status=401)
        xml = Board(form_of("recruitee/xml", False), board.employer, board.jobs)
        return rest == "/api/feeds/offers.xml" and xml.page()

    def _personio(self, board, rest, request):
        return rest == "/xml" and board.page()

    def _teamtailor(self, board, rest, request):
        start, size = int(request.query.get("offset", 0)), min(int(request.query.get("per_page", 100)), 100)
        if rest == "/jobs.json":
            items = [{"id": str(job.id), "_jobposting": {"title": job.title}} for job in board.jobs[start:][:size]]
            more = {"next_url": f"{self.url}/jobs.json?offset={start + size}"} if board.jobs[start + size :] else {}
            return {"version": "https://jsonfeed.org/version/1.1", "items": items, **more}
        return rest == "/jobs.rss" and board.page(start, size)

    def _bamboohr(self, board, rest, request):
        return board.page() if rest == "/careers/list" else self._detail("bamboohr", board, rest)

    def _breezy(self, board, rest, request):
        if rest == "/json":
            return board.page()
        job = self._job("breezy", board, rest)
        posting = job and json.dumps({"@type": "JobPosting", "description": job.text}).replace("<", "\\u003c")
        return posting and f'<html><script type="application/ld+json">{posting}</script></html>'

    def _rippling(self, board, rest, request):
        return self._detail("rippling", board, rest) if rest else board.page()

    def _oracle(self, board, rest, request):
        finder = dict(re.findall(r"(\w+)=([^,]+)", request.query.get("finder", "")))
        if rest.endswith("/recruitingCEJobRequisitionDetails"):
            return self._detail("oracle", board, finder["Id"]) or {"items": []}
        if not rest.endswith("/recruitingCEJobRequisitions"):
            return None
        start, size = int(finder.get("offset", 0)), min(int(finder.get("limit", 25)), 200)
        if start + size > self.ceilings["oracle"]:
            return board.page(jobs=[])
        return board.page(start, size if "expand" in request.query else 0)

    def _successfactors(self, board, rest, request):
        """A site without a feed, since only its pages are on record."""
        if "/job/" in rest:
            return self._detail("successfactors", board, rest) or Answer(
                status=302, headers={"Location": "/errorpage/"}
            )
        return rest == "/search/" and board.page(int(request.query.get("startrow", 0)), 25)

    def _icims(self, board, rest, request):
        if rest != "/jobs/search":
            return self._detail("icims", board, rest) or Answer(board.page(0, 20), 410)
        start = 20 * int(request.query.get("pr", 0))
        following = '<link rel="next" href="?pr=next">' * bool(board.jobs[start + 20 :])
        return board.page(start, 20).replace("</head>", f"{following}</head>")
