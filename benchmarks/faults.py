"""Kills each kind of write at random moments, and fills the disk under it: python -m benchmarks.faults [KILLS] [DRILL…]

After each fault a reader must see the old state or the new one, and the next run must reach the new one. The full disk
is a small tmpfs, so that part needs root. Commands are forked after their imports, so the faults fall in the real work.
"""

import json
import multiprocessing
import os
import random
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from click.testing import CliRunner

from benchmarks.corpus import postings
from benchmarks.feeds import replies, serving
from job_assets.cli import commands
from job_assets.cli.output import print_rows
from job_assets.core.model import tables
from job_assets.core.model.visas import VISA_FILINGS
from job_assets.operations.demo.world import write_csv
from job_assets.targets.names import server_name
from job_assets.warehouse.graph import tables_read_by
from job_assets_tests.ingest.downloads.publishers import File, Publishers, filings
from job_assets_tests.ingest.feeds.service import Service
from job_assets_tests.mail_server import running_mail_server
from job_assets_tests.postgres_server import run_sql, running_postgres
from job_assets_tests.test_released_homes import HOMES, answers
from job_assets_tests.warehouses import Warehouse

FULL_DISKS = 8
DRILLS = ("load", "refresh", "publish", "index", "digest", "fetch", "upgrade")
RECIPIENTS = 12
COMPARED = ("job_vacancies", "companies", "tags", "vacancy_tags", "locations", "vacancy_locations", "dates")
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["__main__", "job_assets.defs.recording", "job_assets.sources.files.custom"])


def command(home, *arguments):
    return CliRunner().invoke(commands(), list(map(str, arguments)), env={"JOB_ASSETS_HOME": str(home)})


def _exit_with(home, arguments):
    """0 for success, 1 for a failure with a message, 2 for one with a traceback."""
    result = command(home, *arguments)
    is_crash = result.exception and not isinstance(result.exception, SystemExit)
    if is_crash:
        print(repr(result.exception)[:300], file=sys.stderr)
    os._exit(2 if is_crash else result.exit_code)


def run(home, arguments, kill_after=None):
    process = PROCESSES.Process(target=_exit_with, args=(home, arguments))
    process.start()
    process.join(kill_after or 300)
    process.kill()
    process.join()
    return process.exitcode


def read_star(home, compared=COMPARED):
    # A read that is repeated is a new input, so which input a row came from may differ.
    digest = "(SELECT sum(hash(t)) FROM (SELECT COLUMNS(lambda c: c <> 'load_id') FROM {}) AS t)"
    result = command(home, "sql", f"SELECT {', '.join(map(digest.format, compared))}", "--format", "csv")
    assert result.exit_code == 0, result.output
    return result.stdout


def read_index(home):
    from job_assets.core.home import Home
    from job_assets.serve.search.query import Query
    from job_assets.serve.search.searcher import Searcher

    results = Searcher(Home(home)).search(Query(q="engineer", status="all", sort="date"))
    return json.dumps([results.total, results.facets["provider"]], default=str)


class Drill:
    def __init__(self, start, arguments, read, reset=lambda: None):
        self.start, self.arguments, self.read, self.reset = start, arguments, read, reset
        with tempfile.TemporaryDirectory() as folder, self.copy_in(Path(folder)) as home:
            self.old, began = read(home), time.perf_counter()
            assert run(home, arguments) == 0, command(home, *arguments).output
            self.seconds, self.new = time.perf_counter() - began, read(home)
            self.growth = max(_size(home) - _size(start), 1)
        assert self.old != self.new

    @contextmanager
    def copy_in(self, folder):
        self.reset()
        yield Path(shutil.copytree(self.start, folder / "home"))

    def is_sound(self, seen):
        return seen in (self.old, self.new)

    def judge(self, home, exit_code):
        seen = self.read(home)
        assert self.is_sound(seen), "a reader saw a mixed state"
        assert exit_code != 0 or seen == self.new, "it reported success without finishing"
        assert run(home, self.arguments) == 0, "the next run failed"
        assert self.read(home) == self.new, "the next run gave another result"
        return {0: "finished first", 1: "clear error", 2: "traceback"}.get(
            exit_code, "old state" if seen == self.old else "new state" if seen == self.new else "partly done"
        )

    def kill(self, share):
        with tempfile.TemporaryDirectory() as folder, self.copy_in(Path(folder)) as home:
            return self.judge(home, run(home, self.arguments, share * self.seconds))

    def fill_disk(self, share):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["mount", "-t", "tmpfs", "tmpfs", folder], check=True)
            try:
                with self.copy_in(Path(folder)) as home:
                    room = shutil.disk_usage(folder).used + int(share * self.growth)
                    subprocess.run(["mount", "-o", f"remount,size={room}", folder], check=True)
                    exit_code = run(home, self.arguments)
                    assert self.is_sound(self.read(home)), "a reader failed while the disk was full"
                    subprocess.run(["mount", "-o", "remount,size=1g", folder], check=True)
                    return self.judge(home, exit_code)
            finally:
                subprocess.run(["umount", "--lazy", folder], check=True)


class DigestDrill(Drill):
    """A state is the jobs that are still new, and those that have arrived. Messages go one by one."""

    def __init__(self, start, mailbox):
        self.mailbox = mailbox
        super().__init__(start, ["watch", "send"], self.states, mailbox.take)

    def states(self, home):
        result = command(home, "watch", "new", "--peek", "--format", "json")
        assert result.exit_code == 0, result.output
        mails = [(mail["To"], mail.get_content()) for mail in self.mailbox.messages]
        assert len(mails) <= len(set(mails)) + 1, "more than one message came twice"
        arrived = {(to, link) for to, text in mails for link in re.findall(r"https://jobs\.example/\S+", text)}
        return {(row["watch"], row["remote_url"]) for row in json.loads(result.stdout)}, arrived

    def is_sound(self, seen):
        return set.union(*seen) == self.old[0]


def _size(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def drills(folder, wanted):
    rows = list(postings(3000))
    first, second, home = folder / "first.csv", folder / "second.csv", folder / "start"
    write_csv(first, islice(rows, 2000))
    write_csv(second, (row | {"title": f"{row['title']} II"} for row in rows[1000:]))
    assert run(home, ["load", first]) == run(home, ["search", "engineer"]) == 0
    if "load" in wanted:
        yield "load", Drill(home, ["load", second], read_star)
    if "refresh" in wanted:
        boards = replies(5)
        with serving(boards) as url:
            assert run(home, ["add", "greenhouse", *boards, "--base-url", url]) == 0
            yield "refresh", Drill(home, ["refresh"], read_star)
    if "publish" in wanted:
        with running_postgres(fsync="off") as server:
            url, spare = server.new_database(), server.new_database()
            name, before = url.rpartition("/")[2], shutil.copytree(home, folder / "published")
            assert run(before, ["publish", url]) == run(before, ["load", second]) == 0
            run_sql(spare, f"CREATE DATABASE old_star TEMPLATE {name}")

            def reset():
                run_sql(spare, f"DROP DATABASE {name} WITH (FORCE)")
                run_sql(spare, f"CREATE DATABASE {name} TEMPLATE old_star")

            digests = (
                f"(SELECT sum(hashtextextended(t::text, 0)) FROM {server_name(tables()[n])} t)" for n in COMPARED
            )
            query = f"SELECT {', '.join(digests)}"
            yield "publish", Drill(before, ["publish", url], lambda _: run_sql(url, query), reset)
    if "index" in wanted:
        assert run(home, ["load", second]) == 0
        yield "index", Drill(home, ["search", "engineer"], read_index)
    if "digest" in wanted:
        with running_mail_server() as mailbox:
            yield "digest", digest_drill(shutil.copytree(home, folder / "watched"), mailbox)
    if "fetch" in wanted:
        with closing(Service()) as service:
            yield "fetch", fetch_drill(Publishers(Warehouse(folder / "fetching"), service))
    if "upgrade" in wanted:
        yield "upgrade", upgrade_drill(folder / "released")


def digest_drill(home, mailbox):
    server = f"JOB_ASSETS_SMTP_URL=smtp://127.0.0.1:{mailbox.port}"
    (home / ".env").write_text(f"{server}\nJOB_ASSETS_DIGEST_FROM=jobs@mail.example\n")
    for address in (f"user{number}@mail.example" for number in range(RECIPIENTS)):
        search = ["engineer", "--workplace", "remote", "--status", "all", "--min-pay", 60_000]
        assert command(home, "watch", "add", address, *search, "--email", address).exit_code == 0
    assert command(home, "watch", "new", "--peek").exit_code == 0  # so that looking needs no room on a full disk
    return DigestDrill(home, mailbox)


def fetch_drill(publishers):
    workbook = filings(2025, *(f"Employer {number}" for number in range(5000)))
    publishers.dol({"LCA_Disclosure_Data_FY2025_Q4.xlsx": File(workbook)})
    start = publishers.warehouse.lake.home.path
    return Drill(start, ["fetch", "h1b", "--year", "2025"], lambda home: read_star(home, [VISA_FILINGS.name]))


def upgrade_drill(folder):
    """The first load into a home of the last release, which stages all its inputs again."""
    with tarfile.open(HOMES / "format-1.tar.xz") as archive:
        archive.extractall(folder / "home", filter="data")
    released = json.loads((HOMES / "format-1.json").read_text(encoding="utf-8"))
    public = [query for query in released if not any(table.private for table in tables_read_by(query))]
    write_csv(folder / "more.csv", [{"id": "more", "title": "Upgrader", "company": "Stairs"}])

    def read(home):
        # A query of a private table must write to the audit log, so it is refused on a full disk.
        has_room = shutil.disk_usage(home).free > 100_000_000
        found = answers(Warehouse(folder, home), released if has_room else public)
        assert all(row in found[query] for query in found for row in released[query]), "a released row is gone"
        return [found[query] for query in public]

    return Drill(folder / "home", ["load", folder / "more.csv", "--as-of", "2025-05-01"], read)


def main(kills, wanted):
    pick, results = random.Random(1), []
    with tempfile.TemporaryDirectory() as folder:
        for name, drill in drills(Path(folder), wanted):
            faults = [("killed", drill.kill, kills)] + [("disk full", drill.fill_disk, min(kills, FULL_DISKS))] * (
                os.geteuid() == 0
            )
            for fault, cause, times in faults:
                outcomes = Counter(cause(pick.uniform(0.01, 1)) for _ in range(times))
                results.append((name, fault, times, ", ".join(f"{n} {what}" for what, n in outcomes.most_common())))
                print(*results[-1], file=sys.stderr)
    print_rows(["drill", "fault", "recovered", "what the fault left"], results)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 50, sys.argv[2:] or DRILLS)
