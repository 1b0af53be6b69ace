import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from job_assets.ingest.erasure.addresses import addresses_in
from job_assets.ingest.inbox import fetched
from job_assets.operations.backups.saving import back_up
from job_assets.operations.privacy import erasing
from job_assets.operations.privacy.erasing import forget
from job_assets.storage import audit
from job_assets_tests.applicants import ANN, FORMS, ROWS, application, as_csv, as_records
from job_assets_tests.aws_server import aws_client
from job_assets_tests.postgres_server import postgres_program
from job_assets_tests.traces import files_holding, objects_holding
from job_assets_tests.warehouses import Warehouse

PEOPLE = "SELECT last_name FROM dim_candidates ORDER BY ALL"
OTHERS = [("After",), ("Before",), ("Referred",)]
INPUTS = "SELECT id, file, partition_key, observed_at FROM loads ORDER BY ALL"


def drop(warehouse, files):
    for name, content in files.items():
        warehouse.file(f"home/inbox/{name}", content)
    return warehouse.home.inbox


def traces(folder):
    return files_holding(folder, ANN) + files_holding(folder, "erasable")


def test_a_person_goes_from_every_form_and_everyone_else_stays_as_they_were(warehouse, tmp_path):
    inbox = drop(warehouse, FORMS)
    warehouse.load(inbox)
    kept = "SELECT application_id, load_id, record_number FROM fact_applications NATURAL JOIN dim_candidates"
    others = warehouse.rows(f"{kept} WHERE email <> '{ANN}' ORDER BY ALL")
    inputs = warehouse.rows(INPUTS)
    assert len(inputs) == len(FORMS)
    assert {f"inbox/{name}" for name in FORMS} < set(traces(warehouse.home.path))

    outcome = forget(warehouse.lake, " ANN@mail.example ")

    assert (outcome.unreached, outcome.records["raw"]) == ([], 2 * len(FORMS))
    assert traces(warehouse.home.path) == []
    assert warehouse.rows(f"{kept} ORDER BY ALL") == others
    assert warehouse.rows("SELECT record_number, count(*) FROM rejects GROUP BY ALL") == [(5, len(FORMS))]
    without = [ROWS[0], application("Referred", "bo@mail.example", notes="Referred by [erased]."), *ROWS[4:]]
    assert (inbox / "windows.csv").read_bytes() == as_csv(without, ";", "cp1252")

    # Neither the rewritten files nor the originals are new inputs.
    warehouse.load(inbox, *(warehouse.file(name, content) for name, content in FORMS.items()))
    assert warehouse.rows(INPUTS) == inputs

    later = Warehouse(tmp_path / "later")
    forget(later.lake, ANN)
    later.load(*(later.file(name, content) for name, content in FORMS.items()))
    assert traces(later.home.path) == []
    assert later.rows("SELECT * FROM rejects ORDER BY ALL") == warehouse.rows("SELECT * FROM rejects ORDER BY ALL")
    assert later.rows(PEOPLE) == OTHERS


def test_awkward_inputs(warehouse):
    good = as_csv([application("After", "di@mail.example")])
    inbox = drop(
        warehouse,
        {
            "short row.csv": good + f"Ann,Erasable,{ANN}\r\n".encode(),
            "open quote.csv": good + f'Ann,"Erasable,{ANN},,,,,,,,\nEd,Swallowed,ed@mail.example,,,,,,,,\n'.encode(),
            "cut.jsonl": json.dumps(as_records()[0]) + '\n{"Last Name": "Erasable", "Email": "ann\\u0040mail.example',
            "held.csv": as_csv([ROWS[1], *[application("Held", "x@y.example", years="99")] * 5]),
            f"from {ANN}/cv_{ANN}.csv": as_csv([application("Erasable", ANN)]),
            "alone.json": json.dumps(as_records()[1]),
            "only hint.csv": as_csv(
                [application("Erasable", ANN, "25/02/2021"), application("Dated", "fi@mail.example", "03/02/2021")]
            ),
            "unknown.csv": f"Erasable;{ANN}\nStays;joann@mail.example\n",
            "unknown.json": json.dumps({"people": [{"n": "Erasable", "to": ANN}, {"n": "Stays", "to": "g@h.example"}]}),
            "half.csv.part": as_csv(),
        },
    )
    warehouse.load(*(path for path in inbox.iterdir() if path.suffix != ".part"))
    inputs = warehouse.rows("SELECT id FROM loads ORDER BY ALL")
    for leftover in (
        f"scratch/job-assets-{'0' * 32}/x",
        f"lake/raw/candidates/2021/{'0' * 32}.0.data",
        f"lake/staged/candidates/2019/{'0' * 32}.parquet",
        f"lake/star/rejects/.{'0' * 32}",
    ):
        warehouse.file(f"home/{leftover}", as_csv())

    assert forget(warehouse.lake, ANN).unreached == []

    assert traces(warehouse.home.path) == []
    assert files_holding(inbox, "stays") == ["unknown.csv", "unknown.json"]
    assert files_holding(inbox, "swallowed") == ["open quote.csv"]
    assert warehouse.rows("SELECT id FROM loads ORDER BY ALL") == inputs
    assert warehouse.rows("SELECT DISTINCT month(application_date) FROM fact_applications") == [(2,)]
    assert warehouse.rows(PEOPLE) == [("After",), ("Before",), ("Dated",)]


def test_the_command_reaches_the_database_the_backups_and_dagster(warehouse, postgres, monkeypatch, tmp_path):
    from job_assets.defs.instance import open_instance

    url = postgres.new_database()
    warehouse.load(warehouse.file("people.csv", as_csv()))
    assert warehouse.run("publish", url).exit_code == 0
    back_up(warehouse.lake, str(tmp_path / "backups"))
    cursors = [open_instance(warehouse.home)]
    monkeypatch.setenv("JOB_ASSETS_DATABASE_URL", url)
    for instance in (*cursors, open_instance(warehouse.home)):
        instance.report_runless_asset_event(_event_naming(f"{ANN}.csv"))

    def dump():
        return subprocess.check_output([postgres_program("pg_dump"), url], text=True).lower().replace("joann@", "")

    assert dump().count(ANN) > 2
    assert {name.split("/")[0] for name in traces(warehouse.home.path)} == {"dagster", "lake"}

    result = warehouse.run("forget", ANN)

    assert result.exit_code == 0, result.output
    assert traces(warehouse.home.path) + traces(tmp_path / "backups") == []
    assert ANN not in dump()
    assert "di@mail.example" in dump()
    assert "forget" in [entry.action for entry in audit.entries(warehouse.lake)]


def _event_naming(file):
    import dagster as dg

    return dg.AssetMaterialization("raw", metadata={"file": file})


def test_on_s3_old_versions_and_every_machines_cache_go_too(warehouse, aws, bucket, monkeypatch, tmp_path):
    s3 = aws_client("s3", aws)
    s3.put_bucket_versioning(Bucket=bucket, VersioningConfiguration={"Status": "Enabled"})
    for name in ("lake", "inbox"):
        monkeypatch.setenv(f"JOB_ASSETS_{name.upper()}_URL", f"s3://{bucket}/{name}")
    s3.put_object(Bucket=bucket, Key="inbox/people.csv", Body=as_csv())
    for path in fetched(warehouse.home, ["people.csv"]):
        warehouse.load(path)
    back_up(warehouse.lake, f"s3://{bucket}/backups")
    other_machine = Warehouse(tmp_path / "other")
    other_machine.rows(PEOPLE)
    assert traces(other_machine.home.path)

    assert forget(warehouse.lake, ANN).unreached == []

    assert objects_holding(s3, bucket, ANN) + traces(warehouse.home.path) == []
    assert other_machine.rows(PEOPLE) == OTHERS
    assert traces(other_machine.home.path) == []


def test_an_interrupted_forget_is_finished_by_the_next(warehouse, monkeypatch):
    warehouse.load(drop(warehouse, {"people.csv": as_csv()}))

    def interrupt(*_):
        raise KeyboardInterrupt

    for step in (
        "job_assets.operations.privacy.lake_files._keep_only",
        "job_assets.operations.privacy.lake_files.commit_star",
    ):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(step, interrupt)
            erasing.forget(warehouse.lake, ANN)
    assert traces(warehouse.home.path)
    assert forget(warehouse.lake, ANN).unreached == []
    assert (traces(warehouse.home.path), warehouse.rows(PEOPLE)) == ([], OTHERS)


def test_what_was_not_reached_is_named_and_the_rest_is_done(warehouse, tmp_path):
    warehouse.load(warehouse.file("people.csv", as_csv()))
    back_up(warehouse.lake, str(tmp_path / "disk"))
    (tmp_path / "disk").rename(tmp_path / "unplugged")
    drop(
        warehouse, {"cut.zip": FORMS["archive.zip"][:200], "cut.json": f'[{{"to": "{ANN}', "page.html": f"<p>{ANN}</p>"}
    )

    result = warehouse.run("forget", ANN)

    assert result.exit_code == 1
    assert [name in result.output for name in ("disk", "cut.zip", "cut.json", "page.html")] == [True] * 3 + [False]
    assert warehouse.rows(PEOPLE) == OTHERS
    (tmp_path / "unplugged").rename(tmp_path / "disk")
    back_up(warehouse.lake, str(tmp_path / "disk"))
    assert traces(tmp_path / "disk") == []


@pytest.mark.parametrize("text", ["", "ann", "@mail.example", "%", f"{ANN} bo@mail.example"])
def test_only_one_whole_address_is_taken(warehouse, text):
    assert "not one e-mail address" in warehouse.run("forget", text).output


@given(
    st.builds(
        "{}{}@{}.org".format, st.sampled_from("aé0"), st.text("an0.+'_-", max_size=8), st.text("xy-", min_size=1)
    ),
    st.sampled_from(["{}", "'{}'", "Ann <{}>", "mailto:{}?subject=x", "a|{}|b", "Write to {}.", "hi\\n{}", "?to={}&a"]),
)
def test_an_address_is_found_whole_wherever_it_stands(address, setting):
    assert addresses_in(setting.format(address.upper())) == [address]


def test_a_private_query_is_logged_without_its_text(warehouse):
    warehouse.rows("SELECT count(*) FROM job_vacancies")
    warehouse.rows(f"SELECT email FROM dim_candidates WHERE last_name = 'Erasable' -- {ANN}")
    (entry,) = json.loads(warehouse.run("audit", "--format", "json").output)
    assert json.loads(entry["details"]) == {"tables": ["hiring.dim_candidates"], "columns": ["email", "last_name"]}
    assert traces(warehouse.home.path) == []
