"""The web app on a port of its own, and postings that try to be more than text."""

import json
import socket
import threading
from contextlib import contextmanager

import httpx

from job_assets.core import clock
from job_assets.serve.web.app import Server
from job_assets_tests.cluster import wait_for

# Loading strips the common tags, such as <script>. These reach the pages.
MARKUP = '"><svg onload=alert(1)><iframe src=javascript:alert(2)></iframe>'
RAISED = "<sup>y</sup>"  # one that the chart library would obey
HOSTILE_ID = 'custom:a/../b?c#d%20"<e>'


def hostile_postings():
    shared = {
        "company": f"{RAISED} Mischief",
        "location": f"Reykjavik, Iceland; {MARKUP}",
        "description": f"Mischief {MARKUP} \x0b\ufffe {{{{ 7 * 7 }}}} ]]>\nWe offer visa sponsorship {MARKUP}.",
        "salary": "$90,000 a year",
        "url": "javascript:alert(4)",
        "published_at": clock.now().isoformat(),
    }
    return [
        {"id": HOSTILE_ID.removeprefix("custom:"), "title": f"Mischief {MARKUP}", **shared},
        {
            "id": "formula",
            "title": "=1+1 Mischief maker",
            **shared,
            "url": 'https://jobs.example/"><script>alert(3)</script>',
        },
        {"id": "script", "title": "Mischief <script>alert(5)</script>", **shared},
    ]


def postings_file(warehouse, name, postings):
    return warehouse.file(name, json.dumps(postings))


def until(condition):
    return wait_for(condition, "the web app")


def until_current(client):
    def settled():
        status = client.get("/api/status").json()
        assert status["problem"] is None
        return status["committed_at"] and status["is_current"]

    until(settled)


@contextmanager
def serving(warehouse, dagster_url=None):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = Server(warehouse.lake, listener, dagster_url)
        base_url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.serve_until_stopped)
        thread.start()
        try:
            with httpx.Client(base_url=base_url, trust_env=False, timeout=60) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()
