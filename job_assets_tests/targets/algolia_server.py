"""A server on loopback that behaves as Algolia documents: writes are queued, and large records are refused."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

APP_ID, API_KEY = "FICTIONAL1", "0123456789abcdef"
RECORD_BYTES = 10_000
_PAGE = 2  # so that every test follows a cursor


class Algolia:
    def __init__(self):
        self.records, self.settings = {}, None
        self.queue = []  # applied when a task is asked after
        self.writes = []  # each action received, with its objectID
        self.failures = {}  # the status with which to answer an action's next batch

    def answer(self, method, path, body):
        match method, *path.split("/")[4:]:
            case ("GET", "settings") | ("POST", "browse") if self.settings is None:
                return 404, {"message": "Index does not exist"}
            case "GET", "settings":
                return 200, self.settings
            case "POST", "browse":
                return 200, self._page(int(body.get("cursor", 0)), body["attributesToRetrieve"])
            case "PUT", "settings":
                self.writes.append(("settings", None))
                self.queue.append({"action": "settings", "body": body})
                return 200, {"taskID": len(self.writes), "updatedAt": "2024-01-01T00:00:00Z"}
            case "POST", "batch":
                return self._batch(body["requests"])
            case "GET", "task", _:
                self._apply()
                return 200, {"status": "published"}
        return 404, {"message": "Path not supported"}

    def _page(self, start, attributes):
        records = [*self.records.values()][start : start + _PAGE]
        hits = [{name: record[name] for name in ("objectID", *attributes) if name in record} for record in records]
        cursor = {"cursor": str(start + _PAGE)} if start + _PAGE < len(self.records) else {}
        return {"hits": hits, "query": "", "params": "", "processingTimeMS": 1, **cursor}

    def _batch(self, requests):
        if status := self.failures.pop(requests[0]["action"], None):
            return status, {"message": "Not now"}
        for position, request in enumerate(requests):
            if (size := len(json.dumps(request["body"], ensure_ascii=False).encode())) > RECORD_BYTES:
                return 400, {
                    "message": f"Record at the position {position} is too big size={size}/{RECORD_BYTES} bytes"
                }
        self.queue += requests
        self.writes += [(request["action"], request["body"]["objectID"]) for request in requests]
        return 200, {"taskID": len(self.writes), "objectIDs": [request["body"]["objectID"] for request in requests]}

    def _apply(self):
        self.settings = self.settings or {}
        while self.queue:
            match self.queue.pop(0):
                case {"action": "settings", "body": body}:
                    self.settings |= body
                case {"action": "addObject", "body": body}:
                    self.records[body["objectID"]] = body
                case {"action": "deleteObject", "body": body}:
                    self.records.pop(body["objectID"], None)


@contextmanager
def running_algolia():
    algolia = Algolia()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
            if (self.headers["x-algolia-application-id"], self.headers["x-algolia-api-key"]) == (APP_ID, API_KEY):
                status, reply = algolia.answer(self.command, urlsplit(self.path).path, body)
            else:
                status, reply = 403, {"message": "Invalid Application-ID or API key"}
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.send_header("retry-after", "1")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        do_GET = do_POST = do_PUT = respond

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        algolia.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield algolia
        finally:
            server.shutdown()
