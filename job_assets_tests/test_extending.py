"""docs/extending.md, whose examples are read from the page."""

import json
import os
import re
import runpy
import shlex
import subprocess
import tomllib
from pathlib import Path

import dagster as dg
import pytest

import job_assets
from job_assets.core.errors import JobAssetsError
from job_assets.defs.wiring import all_definitions
from job_assets.operations.backups.restoring import restore
from job_assets.operations.backups.saving import back_up
from job_assets.operations.privacy.erasing import forget
from job_assets.storage import audit
from job_assets_tests.applicants import ANN, as_csv
from job_assets_tests.cluster import JOB_ASSETS
from job_assets_tests.traces import files_holding
from job_assets_tests.warehouses import Warehouse

PAGE = (Path(__file__).parents[1] / "docs/extending.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r'```\w+ title="(.+?)"\n(.*?)```', PAGE, re.DOTALL))
COMMANDS = [shlex.split(line)[1:] for line in re.findall(r"```sh\n(.*)\n```", PAGE)]
JOBS = "id,title,company\n1,Baker,Teapot\n2,Nurse,Teapot\n3,Welder,Kettle\n"


@pytest.fixture
def extended(warehouse):
    warehouse.load(warehouse.file("jobs.csv", JOBS))
    for name in filter(lambda name: name.endswith(".sql"), FILES):
        warehouse.file(f"home/{name}", FILES[name])
    return warehouse


def materialized(warehouse, *keys):
    job = all_definitions(warehouse.home).resolve_implicit_global_asset_job_def()
    return job.execute_in_process(asset_selection=[*map(dg.AssetKey.from_user_string, keys)], raise_on_error=False)


def test_a_mart_and_a_report_answer_and_follow_their_inputs_and_their_sql(extended):
    mart, report = (json.loads(extended.run(*command, "--format", "json").stdout) for command in COMMANDS)
    assert mart == [{"company_name": "Teapot", "openings": 2}, {"company_name": "Kettle", "openings": 1}]
    assert report == mart[:1]
    assert "big-employers" in extended.run("report").stdout
    extended.load(extended.file("more.csv", "id,title,company\n4,Pilot,Kettle\n"))
    assert list(job_assets.report("big-employers")["openings"]) == [2, 2]
    extended.file("home/marts/openings_by_company.sql", "\ufeffSELECT ['é'] AS names, 1.125 AS n; -- done\r\n")
    assert [(names, float(n)) for names, n in extended.rows("FROM openings_by_company")] == [(["é"], 1.125)]


def test_they_are_assets_with_lineage_and_a_check(extended):
    result = materialized(extended, "openings_by_company", "reports/big_employers")
    mart, report = (event.materialization.metadata for event in result.get_asset_materialization_events())
    origins = mart["dagster/column_lineage"].value.deps_by_column["company_name"]
    assert origins == [dg.TableColumnDep(dg.AssetKey("openings"), "company_name")]
    assert report["preview"].records[0].data == {"company_name": "Teapot", "openings": 2}
    assert [check.passed for check in result.get_asset_check_evaluations()] == [True]

    extended.file("home/marts/openings_by_company.sql", "-- key company_name\nSELECT company_name FROM openings")
    result = materialized(extended, "openings_by_company")
    assert (result.success, [check.passed for check in result.get_asset_check_evaluations()]) == (False, [False])


def test_a_broken_file_is_named_and_breaks_only_what_reads_it(extended):
    broken = {
        "typo": ("SELEC 1", "syntax error"),
        "no_column": ("SELECT wage FROM openings", "wage"),
        "after_it": ("FROM no_column", "reads no_column, which is broken"),
        "writes": ("DROP TABLE openings", "one SELECT"),
        "empty": ("", "one SELECT"),
        "hen": ("FROM egg", "egg"),
        "egg": ("FROM hen", "hen"),
        "bad_key": ("-- key nr\nSELECT 1 AS n", "names nr"),
        "latin": (b"SELECT '\xe9'", "UTF-8"),
    }
    for name, (sql, _) in {**broken, "openings": ("SELECT 1", ""), "order": ("SELECT 1", "")}.items():
        extended.file(f"home/marts/{name}.sql", sql)
    extended.file("home/marts/late.sql", "SELECT title::INT AS n FROM openings")
    extended.file("home/reports/wrong.sql", "SELECT $undeclared FROM nowhere")
    for name, (_, said) in {**broken, "late": ("", "Conversion")}.items():
        with pytest.raises(JobAssetsError, match=f"(?s)marts/{name}.sql: .*{said}"):
            extended.rows(f"FROM {name}")
    assert extended.value("SELECT sum(openings) FROM openings_by_company") == len(extended.rows("FROM openings")) == 3
    status = extended.run("status")
    assert (status.exit_code, status.stderr.count("Warning: Correct")) == (0, len(broken) + 3)
    definitions = all_definitions(extended.home)
    dg.Definitions.validate_loadable(definitions)
    assert sum(spec.group_name == "broken" for spec in definitions.resolve_all_asset_specs()) == len(broken) + 3


def test_what_reads_private_data_is_private_and_is_erased(warehouse):
    warehouse.load(warehouse.file("people.csv", as_csv()))
    warehouse.file("home/marts/people_copy.sql", "FROM dim_candidates")
    removed = warehouse.file("home/marts/second_copy.sql", "FROM people_copy")
    warehouse.file("home/reports/names.sql", "FROM people_copy")
    assert ANN in repr(warehouse.rows("FROM second_copy"))
    assert [entry.action for entry in audit.entries(warehouse.lake)] == ["query"]
    result = materialized(warehouse, "people_copy", "reports/names")
    assert result.success
    assert ANN not in repr(result.all_events)
    removed.unlink()
    forget(warehouse.lake, ANN)
    assert files_holding(warehouse.home.path, ANN) == []
    assert warehouse.rows("FROM people_copy ORDER BY ALL") == warehouse.rows("FROM dim_candidates ORDER BY ALL")


def test_they_are_backed_up_and_restored(extended, tmp_path):
    back_up(extended.lake, str(tmp_path / "backups"))
    new = Warehouse(tmp_path / "new")
    restore(new.lake, str(tmp_path / "backups"))
    restored = {f"{path.parent.name}/{path.name}": path.read_text() for path in new.home.path.glob("*/*.sql")}
    assert restored == {name: text for name, text in FILES.items() if name.endswith(".sql")}


def test_a_package_adds_a_source(warehouse):
    module = warehouse.file("site/guild_jobs.py", FILES["guild_jobs.py"])
    ((group, entries),) = tomllib.loads(FILES["pyproject.toml"])["project"]["entry-points"].items()
    listed = "".join(f"{name} = {value}\n" for name, value in entries.items())
    warehouse.file("site/guild-1.dist-info/entry_points.txt", f"[{group}]\n{listed}")
    warehouse.file("site/guild-1.dist-info/METADATA", "Name: guild-jobs\nVersion: 1\n")
    path = os.pathsep.join(filter(None, [str(module.parent), os.environ.get("PYTHONPATH")]))
    command = [*JOB_ASSETS, "load", warehouse.file("export.csv", "guild_no,craft,master,town\n7,Baker,Teapot,Berlin\n")]

    def load():
        return subprocess.run(command, env={**os.environ, "PYTHONPATH": path}, capture_output=True, text=True)

    assert load().returncode == 0
    assert warehouse.rows("SELECT source, title, country_code FROM job_vacancies") == [("guild", "Baker", "DE")]
    module.write_text("import missing_library")
    assert "Mend or uninstall guild-jobs." in load().stderr


def test_the_project_merges_into_a_teams_code_location(extended):
    defs = runpy.run_path(str(extended.file("team.py", FILES["team_definitions.py"])))["defs"]
    dg.Definitions.validate_loadable(defs)
    keys = [dg.AssetKey("openings"), dg.AssetKey("openings_count")]
    result = defs.resolve_implicit_global_asset_job_def().execute_in_process(asset_selection=keys)
    assert result.asset_materializations_for_node("openings_count")[0].metadata["openings"].value == 3
