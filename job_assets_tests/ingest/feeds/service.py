"""A feed's service on loopback, which answers as each test tells it to."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from job_assets.ingest.feeds.settings import subscriptions
from job_assets.ingest.feeds.syncing import sync_feed


@dataclass
class Answer:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    is_cut: bool = False
    stalls: bool = False


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes


class Service:
    """`answers[path]` is an Answer, a body, or a function of the request that gives either."""

    def __init__(self, keeps_alive=False):
        self.answers, self.requests, self.closing = {}, [], threading.Event()
        self.server = _Server(("127.0.0.1", 0), _KeepingHandler if keeps_alive else _Handler)
        self.server.service = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()

    def answer(self, request):
        answer = self.answers.get(request.path, Answer(status=404))
        return answer(request) if callable(answer) else answer

    def in_turn(self, path, *answers):
        """The last is repeated."""
        left = list(answers)
        self.answers[path] = lambda _: left.pop(0) if len(left) > 1 else left[0]

    def asked(self, name):
        return [request.query.get(name) for request in self.requests]


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        service, url = self.server.service, urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), dict(self.headers), sent)
        service.requests.append(request)
        answer = service.answer(request)
        answer = answer if isinstance(answer, Answer) else Answer(answer)
        if answer.stalls:
            service.closing.wait()
            return
        body = answer.body if isinstance(answer.body, bytes | str) else json.dumps(answer.body)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(answer.status)
        for name, value in {"Content-Length": len(body), **answer.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if answer.is_cut else body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class _KeepingHandler(_Handler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True


class Feeds:
    """Turns feeds on against the service, and reads them without Dagster."""

    def __init__(self, warehouse, service):
        self.warehouse, self.service = warehouse, service

    def on(self, source, *boards, **settings):
        settings = {"base_url": self.service.url, "boards": boards, "backoff_seconds": 0, **settings}
        lines = "".join(f"{name} = {json.dumps(value)}\n" for name, value in settings.items())
        with self.warehouse.home.settings_file.open("a") as file:
            file.write(f"[feeds.{source}]\n{lines}")

    def sync(self, source):
        return sync_feed(self.warehouse.lake, subscriptions(self.warehouse.home)[source])


def board_path(board):
    return f"/v1/boards/{board}/jobs"


def board(*numbers, **changes):
    """A Greenhouse reply. `job_3={"title": …}` changes job 3."""
    jobs = [
        {"id": n, "title": f"Job {n}", "absolute_url": f"https://teapot.example/{n}", "content": f"Brew pot {n}."}
        | changes.get(f"job_{n}", {})
        for n in numbers
    ]
    return {"jobs": jobs, "meta": {"total": len(jobs)}}
