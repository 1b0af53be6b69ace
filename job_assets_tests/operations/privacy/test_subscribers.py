import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from job_assets.core import clock
from job_assets.ingest.feeds.settings import turn_on
from job_assets.ingest.feeds.syncing import sync_feed
from job_assets.operations.backups.saving import back_up
from job_assets.operations.privacy.erasing import apply_retention, forget
from job_assets.storage import audit
from job_assets_tests.applicants import ANN, application, as_csv
from job_assets_tests.traces import files_holding

SUBSCRIBERS = "SELECT id FROM alert_subscriptions ORDER BY id"


def subscription(name, created_days_ago=None, updated_days_ago=None, is_active=False):
    times = {"created_at": created_days_ago, "updated_at": updated_days_ago}
    dates = {field: days and f"{clock.now() - timedelta(days):%FT%TZ}" for field, days in times.items()}
    return {
        "id": name,
        "email": f"{name}@mail.example",
        "query": "python",
        "tags": ["remote"],
        "is_active": is_active,
        **dates,
    }


@pytest.fixture
def site():
    """A Jboard site whose first page has Ann alone."""
    pages = [[subscription("ann", 9)], [subscription("joann", 9)]]

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            is_known = self.headers["If-None-Match"] == '"same"'
            self.send_response(304 if is_known else 200)
            self.send_header("ETag", '"same"')
            self.end_headers()
            if not is_known:
                self.wfile.write(json.dumps({"data": pages[int(self.path[-1]) - 1], "last_page": 2}).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_forgotten_subscriber_stays_out_of_later_reads(warehouse, site, monkeypatch):
    monkeypatch.setenv("JBOARD_API_KEY", "fictional-key")
    feed = turn_on(warehouse.home, "jboard", ["alert_subscriptions"], site, None)

    def read():
        assert sync_feed(warehouse.lake, feed).failures + warehouse.catch_up() == []
        return warehouse.rows(SUBSCRIBERS)

    assert read() == [("ann",), ("joann",)]
    assert forget(warehouse.lake, ANN).unreached == []
    assert files_holding(warehouse.home.path, ANN) == []
    assert read() == read() == [("joann",)]
    assert files_holding(warehouse.home.path, ANN) == []


def test_retention_takes_inactive_subscriptions_untouched_for_two_years_and_nothing_else(warehouse, tmp_path):
    rows = [subscription("ann", 900, 735), subscription("edited", 900, 725), subscription("undated")]
    warehouse.file("home/inbox/alerts.json", json.dumps({"data": rows}))
    warehouse.file("home/inbox/people.csv", as_csv([application("Old", "old@mail.example", "2016-05-01")]))
    warehouse.load(warehouse.home.inbox)
    back_up(warehouse.lake, str(tmp_path / "backups"))
    holding = files_holding(tmp_path, ANN)

    assert "records to remove" in warehouse.run("retention", "--dry-run").output
    warehouse.home.settings_file.write_text("[retention]\ndry_run = true")
    assert apply_retention(warehouse.lake).records == {"raw": 1, "inbox": 1, str(tmp_path / "backups"): 1}
    warehouse.home.settings_file.write_text("[retention]\nyears = {alert_subscriptions = 3}")
    assert not apply_retention(warehouse.lake).files
    assert files_holding(tmp_path, ANN) == holding

    warehouse.home.settings_file.write_text("")
    assert warehouse.run("retention").exit_code == 0
    assert files_holding(tmp_path, ANN) == []
    assert [entry.action for entry in audit.entries(warehouse.lake)] == ["backup", "retention"]
    assert warehouse.rows(SUBSCRIBERS) == [("edited",), ("undated",)]
    assert warehouse.value("SELECT count(*) FROM fact_applications") == 1

    warehouse.home.settings_file.write_text("[retention]\nyears = {fact_applications = 5}")
    apply_retention(warehouse.lake)
    assert warehouse.value("SELECT count(*) FROM fact_applications") == 0


def test_retention_applies_to_no_public_table(warehouse):
    warehouse.home.settings_file.write_text("[retention]\nyears = {job_vacancies = 1}")
    assert "job_vacancies is not one of" in warehouse.run("retention").output


def test_retention_keeps_a_subscriber_until_the_subscription_ends(warehouse):
    earlier = [subscription(name, 1500, 1400, is_active=True) for name in ("ann", "active", "back")]
    later = [subscription("ann", 1500, 900), subscription("unsaid", 1500, 900, is_active=None)]
    earlier[2]["is_active"] = False
    for name, rows in {"earlier": earlier, "later": [*later, subscription("back", 1500, 900, True)]}.items():
        warehouse.load(warehouse.file(f"{name}.json", json.dumps({"data": rows})))
    assert apply_retention(warehouse.lake).unreached == []
    assert warehouse.rows(SUBSCRIBERS) == [("active",), ("back",), ("unsaid",)]
    assert files_holding(warehouse.home.path, ANN) == []
