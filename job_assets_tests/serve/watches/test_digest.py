import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import dagster as dg
import pytest
from aiosmtpd.smtp import AuthResult

from job_assets.ingest.intake import Intake, Options
from job_assets.serve.watches import digest, mail
from job_assets_tests.cluster import free_port
from job_assets_tests.mail_server import certificate_in, running_mail_server
from job_assets_tests.running import Daemon
from job_assets_tests.serve.watches.jobs import job, load, new, watch

ME, ANN = "me@mail.example", "ann@mail.example"


@pytest.fixture
def bakers(warehouse, monkeypatch):
    monkeypatch.setenv("JOB_ASSETS_DIGEST_FROM", "Jobs <jobs@mail.example>")
    monkeypatch.setenv("JOB_ASSETS_DIGEST_TO", ME)
    load(warehouse, job("1", "Baker <!channel> & Söhne", salary="€40,000 a year"), job("2", "Baker", "Crumb", 2))
    watch(warehouse, "add", "Bröd", "baker")
    return warehouse


@pytest.fixture
def mailbox(monkeypatch):
    with running_mail_server() as mailbox:
        monkeypatch.setenv("JOB_ASSETS_SMTP_URL", f"smtp://127.0.0.1:{mailbox.port}")
        yield mailbox


def test_each_person_gets_their_own_new_jobs_once(bakers, mailbox):
    watch(bakers, "add", "crumbs", "crumb", "--user", "ann", "--email", ANN)
    watch(bakers, "add", "no mail", "baker", "--user", "bob")
    watch(bakers, "send")
    mine, hers = mailbox.take()
    assert [(each["To"], each["Subject"]) for each in (mine, hers)] == [
        (ME, "2 new jobs: Bröd"),
        (ANN, "1 new job: crumbs"),
    ]
    for said in ("Söhne", "Teapot Works · Berlin, Germany · €40", "https://jobs.example/2"):
        assert said in mine.get_content()
    watch(bakers, "send")
    assert (mailbox.take(), new(bakers), len(new(bakers, "--user", "bob"))) == ([], [], 2)


def test_dagster_sends_it_after_an_update_and_logs_nothing_private(bakers, mailbox):
    watch(bakers, "add", "mistyped", "baker", "--email", ANN)
    mailbox.unknown = {ANN}
    assert len(new(bakers, "Bröd")) == 2
    Intake(bakers.lake, Options()).take([bakers.file("more.json", json.dumps([job("3", "Head Baker", "Rye")]))])
    with dg.instance_for_test() as instance:
        daemon = Daemon(bakers.home, instance)
        assert daemon.run("stage_changes").success
        result = daemon.run("follow_updates")
        assert result.success and daemon.tick("follow_updates") == []
        log = str(instance.all_logs(result.run_id))
    assert [each["Subject"] for each in mailbox.take()] == ["1 new job: Bröd"]
    assert "refused the address" in log and not any(text in log for text in (ME, ANN, "Bröd", "mistyped"))


def test_a_failed_send_loses_nothing_and_repeats_nothing(bakers, mailbox, monkeypatch):
    watch(bakers, "add", "crumbs", "crumb", "--email", ANN)
    with monkeypatch.context() as patch:
        patch.setenv("JOB_ASSETS_SMTP_URL", f"smtp://me:hunter2@127.0.0.1:{free_port()}")
        down = bakers.run("watch", "send")
    assert (down.exit_code, "cannot be used" in down.stderr, "hunter2" in down.output) == (1, True, False)
    mailbox.is_full = True
    assert "refused the message with 452" in bakers.run("watch", "send").stderr
    mailbox.is_full, mailbox.unknown = False, {ME}
    refused = bakers.run("watch", "send")
    assert ("refused the address with 550" in refused.stderr, ME in refused.output) == (True, False)
    mailbox.unknown = set()
    watch(bakers, "send")
    assert [each["Subject"] for each in mailbox.take()] == ["1 new job: crumbs", "2 new jobs: Bröd"]


def test_what_does_not_fit_follows_in_the_next_digest(bakers, mailbox, monkeypatch):
    monkeypatch.setattr(digest, "MOST_FOR_A_SEARCH", 1)
    monkeypatch.setenv("JOB_ASSETS_WEB_URL", "https://team.example/")
    for _ in range(3):
        watch(bakers, "send")
    first, second = (each.get_content() for each in mailbox.take())
    assert "https://team.example/jobs/custom:1" in first and "1 more" in first
    assert "https://team.example/jobs/custom:2" in second and "1 more" not in second


def test_a_password_goes_only_to_a_trusted_server_over_tls(bakers, tmp_path, monkeypatch):
    (certificate, key), logins = certificate_in(tmp_path), []
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    monkeypatch.setattr(mail, "is_loopback", lambda _: False)

    def note(server, session, envelope, mechanism, login):
        logins.append(login.password)
        return AuthResult(success=True)

    def send_to(mailbox):
        monkeypatch.setenv("JOB_ASSETS_SMTP_URL", f"smtp://me:p%40ss@127.0.0.1:{mailbox.port}")
        return bakers.run("watch", "send").stderr

    with running_mail_server(authenticator=note, auth_require_tls=False) as without_tls:
        assert "STARTTLS" in send_to(without_tls)
    with running_mail_server(authenticator=note, tls_context=context, require_starttls=True) as mailbox:
        assert "certificate verify failed" in send_to(mailbox)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert (send_to(mailbox), len(mailbox.take()), logins) == ("", 1, [b"p@ss"])


def test_the_webhook_gets_only_its_owners_searches_and_again_after_a_failure(bakers, monkeypatch):
    bodies, statuses = [], [500, 204]

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response_only(statuses.pop(0))
            self.end_headers()

    watch(bakers, "add", "private", "baker", "--user", "ann")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        monkeypatch.setenv(digest.WEBHOOK_VARIABLE, f"http://127.0.0.1:{server.server_port}/secret")
        failed, *later = (bakers.run("watch", "send") for _ in range(3))
        server.shutdown()
    assert ("answered 500" in failed.stderr, "secret" in failed.output) == (True, False)
    assert [each.exit_code for each in later] == [0, 0]
    first, second = bodies
    assert first == second and "<!channel>" not in first["text"]
    assert [(s["name"], [o["id"] for o in s["openings"]]) for s in first["searches"]] == [
        ("Bröd", ["custom:1", "custom:2"])
    ]
