"""Real replies, with the record counts of their manifests."""

import csv
import json

from job_assets_tests.ingest.feeds.service import Answer
from job_assets_tests.traces import unpacked

POSTING_FOLDERS = ("github-jobs", "stackoverflow-rss", "landing-jobs", "angel-old", "wellfound")


def counts(shared):
    found = {}
    for folder in (shared / "data/feeds", shared / "data/postings"):
        with (folder / "MANIFEST.tsv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                if folder.name == "feeds" or row["file"].startswith(POSTING_FOLDERS):
                    found[folder / row["file"]] = int(row["records"])
    return found


def test_every_recording_loads_from_its_file(warehouse, shared):
    expected = counts(shared)
    assert warehouse.load(*expected, partition="2026-08-01") == []
    assert sorted(warehouse.rows("SELECT file, rows_read FROM loads")) == sorted(
        (path.name, records) for path, records in expected.items()
    )
    # That one record has no title, company or text.
    assert warehouse.rows("SELECT source, reason FROM rejects") == [("remoteok", "title is missing")]
    leftovers = "</?(p|li|div)>|&lt;|mention the word|on Arbeitnow"
    assert warehouse.rows(f"SELECT id FROM job_vacancies WHERE regexp_matches(description, '{leftovers}')") == []


def test_every_recording_of_a_feed_loads_over_http(feeds, service, warehouse, shared):
    records = {f"{path.parent.name}/{path.name}": (path.read_bytes(), n) for path, n in counts(shared).items()}
    expected = {}

    def serve(source, path, *names, by=None, values=()):
        bodies = [records[name][0] for name in names]
        pages = dict(zip(values, bodies, strict=bool(by)))
        service.answers[path] = (lambda request: pages.get(request.query[by], [])) if by else Answer(bodies[0])
        expected[source] = expected.get(source, 0) + sum(records[name][1] for name in names)

    serve("greenhouse", "/v1/boards/stripe/jobs", "greenhouse/stripe_jobs_content.json")
    serve("greenhouse", "/v1/boards/anthropic/jobs", "greenhouse/anthropic_job.json")
    serve("lever", "/v0/postings/matchgroup", "lever/matchgroup_postings.json")
    serve("lever", "/v0/postings/spotify", "lever/spotify_posting.json")
    serve("ashby", "/posting-api/job-board/ramp", "ashby/ramp_board_compensation.json")
    pages = ("arbeitnow/page1_2026-05.json", "arbeitnow/sample_2026-08.json")
    serve("arbeitnow", "/api/job-board-api", *pages, by="page", values="12")
    serve("remotive", "/api/remote-jobs", "remotive/remote_jobs_2026-07.json")
    serve("remoteok", "/api", "remoteok/api_2026-03.json")
    serve("weworkremotely", "/remote-jobs.rss", "weworkremotely/remote-jobs_2026-07.rss")
    serve("jobstream", "/v2/snapshot", "jobtech/stream_v1_2020-02.json")
    serve("stackoverflow_jobs", "/jobs/feed", "stackoverflow-rss/stack-ruby-response.xml")
    serve("github_jobs", "/positions.json", "2018/positions.json", "2020/positions.json", by="page", values="01")
    for name in ("jobs", "companies"):
        serve("landing_jobs", f"/api/v1/{name}", f"landing-jobs/docs-example-{name}.json", by="offset", values="0")
    embedded = records["jboard/public_page_jobposting.json"][0]
    records["jboard/page"] = (b'<html><script type="application/ld+json">' + embedded + b"</script></html>", 1)
    career_pages = [name for name in records if name.startswith(("jsonld/", "jboard/page"))]
    for name in career_pages:
        serve("career_page", f"/{name}", name)

    boards = {"greenhouse": ["stripe", "anthropic"], "lever": ["matchgroup", "spotify"], "ashby": ["ramp"]}
    boards |= {"arbeitnow": ["all"], "career_page": [f"{service.url}/{name}" for name in career_pages]}
    for source in expected:
        feeds.on(source, *boards.get(source, ()), delay_seconds=0)
        assert feeds.sync(source).failures == []
    assert warehouse.catch_up() == []
    assert dict(warehouse.rows("SELECT source, sum(rows_read) FROM loads GROUP BY ALL")) == expected
    (kept,) = warehouse.home.path.glob("lake/raw/remoteok/*/*.data")
    assert len(json.loads(unpacked(kept.read_bytes()))) == 98
    assert b"RMTkyLjAuMi4x" not in unpacked(kept.read_bytes())
