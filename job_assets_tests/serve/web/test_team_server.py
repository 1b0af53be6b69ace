"""The recipe in docs/team.md with a real proxy and database, and the app's worker processes."""

import os
import re
import shlex
import signal
import socket
import ssl
import subprocess
import sys
import tarfile
import textwrap
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from job_assets.serve.web.site import Site
from job_assets_tests.cli.test_up import answers, processes
from job_assets_tests.cluster import JOB_ASSETS, free_port
from job_assets_tests.mail_server import certificate_in
from job_assets_tests.postgres_server import run_sql
from job_assets_tests.serve.watches.jobs import job, load
from job_assets_tests.serve.web.serving import serving, until
from job_assets_tests.test_released_homes import HOMES
from job_assets_tests.warehouses import program

MANUAL = Path(__file__).parents[3] / "docs" / "team.md"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses procps and more loopback addresses than one")


def from_manual(language, replacements):
    text = textwrap.dedent(re.search(rf"(?s)```{language}\n(.*?)```", MANUAL.read_text())[1])
    for shown, used in replacements.items():
        assert shown in text
        text = text.replace(shown, str(used))
    return text


@contextmanager
def running(command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def is_listening(port, host="127.0.0.1"):
    with suppress(OSError), socket.create_connection((host, port)):
        return True
    return False


@contextmanager
def nginx(folder, port, site):
    binary = program("nginx", "apt-get install nginx-light", ["/usr/sbin"])
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{site} }}")
    with running([binary, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        until(lambda: process.poll() is not None or is_listening(port))
        yield


def test_the_recipe_serves_a_home_of_the_last_release(warehouse, postgres, tmp_path):
    proxy, web, dagster, database = free_port(), free_port(), free_port(), postgres.new_database()
    url, (certificate, _) = f"https://127.0.0.1:{proxy}", certificate_in(tmp_path)
    with tarfile.open(HOMES / "format-1.tar.xz") as archive:
        archive.extractall(warehouse.home.path, filter="data")
    places = {"https://jobs.example.org": url, "/var/backups/job-assets": tmp_path / "backups"}
    places["postgresql://dagster:PASSWORD@127.0.0.1/dagster"] = database
    warehouse.file("home/.env", from_manual("dotenv", places))
    unit = from_manual("ini", {"8000 --port 3000": f"{web} --port {dagster}"})
    arguments = shlex.split(re.search("ExecStart=(.*)", unit)[1])[1:]
    paths = {"/etc/ssl/jobs": tmp_path, "/var/log/nginx": tmp_path}
    site = from_manual("nginx", {":8000": f":{web}", "listen 443": f"listen 127.0.0.1:{proxy}", **paths})
    assert warehouse.run("backup").exit_code == warehouse.run("doctor").exit_code == 0

    trust = ssl.create_default_context(cafile=certificate)
    with (
        running([*JOB_ASSETS, *arguments]) as up,
        nginx(tmp_path, proxy, site),
        httpx.Client(base_url=url, verify=trust, trust_env=False, timeout=120) as client,
    ):
        until(lambda: up.poll() is not None or client.get("/login").is_success)
        assert client.get("/api/search").status_code == 401
        assert httpx.get(f"http://127.0.0.1:{web}/api/search", trust_env=False).status_code == 401
        entered = client.post("/login", data={"name": "ann", "password": "CHOOSE-A-PASSWORD"}, headers={"Origin": url})
        assert entered.headers["set-cookie"].endswith("secure")
        until(lambda: "Baker" in client.get("/api/search?q=baker").text)
        token = warehouse.run("token", "add", "bob", "reader").stdout.strip()
        client.cookies.clear()
        assert f'href="{url}/feed.atom' in client.get("/feed.atom", params={"token": token}).text
        wrong = [client.get("/", auth=("ann", "x"), headers={"X-Forwarded-For": f"127.0.1.{n}"}) for n in range(11)]
        assert [each.status_code for each in wrong] == [401] * 10 + [429]
        until(lambda: answers(dagster, "/server_info"))
        assert not is_listening(dagster, "127.0.0.2")
    assert up.returncode == 0
    assert "/feed.atom" in (log := (tmp_path / "job-assets.log").read_text()) and token not in log
    assert run_sql(database, "SELECT to_regclass('runs')::text") == [("runs",)]


def test_a_bare_proxy_does_not_open_an_app_without_a_login(warehouse, tmp_path):
    port = free_port()
    with serving(warehouse) as client:
        site = f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {client.base_url}; }} }}"
        with nginx(tmp_path, port, site):
            assert httpx.get(f"http://127.0.0.1:{port}/api/status", trust_env=False).status_code == 403


def test_a_worker_that_dies_is_replaced_and_none_outlives_the_server(warehouse):
    port = free_port()

    def workers():
        children = processes("--ppid", server.pid)
        return {pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()}

    with running([*JOB_ASSETS, "web", "--host", "127.0.0.2", "--port", port, "--workers", 2]) as server:
        until(lambda: len(workers()) == 2)
        os.kill(killed := min(workers()), signal.SIGKILL)
        until(lambda: len(workers() - {killed}) == 2)
        assert httpx.get(f"http://127.0.0.2:{port}/api/status", trust_env=False, timeout=120).is_success
        server.kill()
    until(lambda: not is_listening(port, "127.0.0.2"))


def test_one_worker_prepares_the_pages_for_all(warehouse, tmp_path, monkeypatch):
    load(warehouse, job("1", "Baker"))
    began, may_end, calls = threading.Event(), threading.Event(), []

    def prepare(site, snapshot):
        calls.append(site)
        began.set()
        return may_end.wait()

    monkeypatch.setattr(Site, "_prepare", prepare)
    monkeypatch.setattr(Site, "results", lambda *_, **__: None)
    first, second = (Site(warehouse.lake, shared=tmp_path) for _ in range(2))
    thread = threading.Thread(target=first._catch_up)
    thread.start()
    began.wait()
    second._catch_up()
    was_current_early = second.is_current
    may_end.set()
    thread.join()
    second._catch_up()
    assert (calls, was_current_early, first.is_current, second.is_current) == ([first], False, True, True)
