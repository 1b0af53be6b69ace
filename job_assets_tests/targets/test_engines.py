"""Every report gives the same rows on PostgreSQL and Spark as on DuckDB."""

import json

import pytest

from job_assets.core.home import Home
from job_assets.core.model import tables
from job_assets.core.model.declaration import View
from job_assets.storage.lake import Lake
from job_assets.targets.postgres import publish_to_postgres
from job_assets.targets.server import Address
from job_assets.targets.spark import spark_paths, spark_session
from job_assets.warehouse.report_parameters import Parameter
from job_assets.warehouse.reports import Report, reports
from job_assets.warehouse.snapshot import Snapshot
from job_assets_tests.targets.comparing import answer, argument_sets
from job_assets_tests.warehouses import program

# Compiling pays off on big data only.
QUICK_SPARK = """
[spark]
master = "local[1]"
[spark.options]
"spark.driver.extraJavaOptions" = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
"spark.sql.codegen.wholeStage" = "false"
"spark.sql.codegen.factoryMode" = "NO_CODEGEN"
"spark.sql.adaptive.enabled" = "false"
"spark.sql.constraintPropagation.enabled" = "false"
"spark.sql.shuffle.partitions" = "1"
"""
ENGINES = ["postgres", "spark"]


@pytest.fixture(scope="module")
def published(demo_home, postgres):
    """In a database whose own order of text is not that of the bytes."""
    url = postgres.new_database("TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'")
    publish_to_postgres(Lake(Home(demo_home)), Address.parse(url), "demo", False, before_sending=lambda: None)
    return url


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    program("java", "apt-get install default-jre-headless")
    home = Home.open(tmp_path_factory.mktemp("spark"))
    home.settings_file.write_text(QUICK_SPARK)
    with spark_session(home) as session:
        yield session


@pytest.fixture(params=ENGINES)
def engine(request, demo, monkeypatch):
    if request.param == "spark":
        request.getfixturevalue("spark")
    else:
        monkeypatch.setenv("JOB_ASSETS_WAREHOUSE_URL", request.getfixturevalue("published"))
    return request.param


def assert_same(lake, engine, sql, **texts):
    report = Report("test", "", tuple(Parameter(name, "text", None, "") for name in texts), False, sql)
    assert answer(lake, engine, report, texts) == answer(lake, "duckdb", report, texts)


@pytest.mark.parametrize("name", reports())
def test_a_report_gives_the_same_rows(demo, engine, name):
    # Each query costs Spark half a second. benchmarks/publish_parity.py gives it the other arguments too.
    for arguments in argument_sets(reports()[name])[: 1 if engine == "spark" else None]:
        expected = answer(demo.lake, "duckdb", reports()[name], arguments)
        assert answer(demo.lake, engine, reports()[name], arguments) == expected


def test_the_published_views_give_the_same_rows(demo, published, monkeypatch):
    monkeypatch.setenv("JOB_ASSETS_WAREHOUSE_URL", published)
    for view in (table for table in tables().values() if isinstance(table.build, View)):
        order = ", ".join(column.name for column in view.public_columns)
        assert_same(demo.lake, "postgres", f"SELECT * FROM {view.qualified_name} ORDER BY {order}")


def test_numbers_case_and_groups_mean_what_they_do_in_duckdb(demo, engine):
    sql = """
        SELECT
            source_month > 6 AS is_late, 7 / 2 AS quotient, avg(source_day) AS mean,
            round(CAST(2.5 AS DOUBLE)) AS half, round(-5 / 2) AS negative_half,
            round(CAST(1.005 AS DOUBLE), 2) AS binary_fraction, round(1.005, 2) AS decimal_fraction,
            lower('ÅSA') AS lowered, 'ÅSA' ILIKE '%åsa' AS is_like, 'ÅSA' NOT ILIKE 'åsa' AS is_unlike
        FROM analytics.time_details GROUP BY ALL ORDER BY is_late
    """
    assert_same(demo.lake, engine, sql)


def test_a_parameter_stays_text(demo, engine):
    text = "O'Neil \\' OR 1=1 -- %s 100% :name $1 ${spark.app.name} \\n\n\"Å\""
    assert_same(demo.lake, engine, "SELECT $text AS given, count(*) AS n FROM tags WHERE tag = $text", text=text)


def test_the_command_prints_the_same_json(demo, engine):
    command = ["report", "top-skills", "--top", "3", "--format", "json"]
    printed = json.loads(demo.run(*command, "--engine", engine).stdout)
    assert len(printed) == 3 and printed == json.loads(demo.run(*command).stdout)


def test_spark_reads_an_empty_lake_and_a_home_with_pattern_marks_in_its_path(spark, warehouse):
    assert_same(warehouse.lake, "spark", "SELECT count(*) AS n FROM job_vacancies")
    warehouse.home = Home.open(warehouse.folder / "my [jobs] {1}%20")
    assert warehouse.load(warehouse.file("jobs.csv", "title,company\nBaker,Acme Bread\n")) == []
    assert_same(warehouse.lake, "spark", "SELECT title, company_name FROM job_vacancies")


def test_a_cluster_is_given_the_s3_paths(warehouse, bucket):
    warehouse.home.settings_file.write_text(f'lake_url = "s3://{bucket}/lake"\n[spark]\nmaster = "yarn"')
    assert warehouse.load(warehouse.file("jobs.csv", "title\nBaker\n")) == []
    (path,) = spark_paths(Snapshot(warehouse.lake), tables()["job_vacancies"])
    assert path.startswith(f"s3a://{bucket}/lake/star/job_vacancies/")


def test_postgres_needs_a_published_database(warehouse, postgres, monkeypatch):
    assert "Set JOB_ASSETS_WAREHOUSE_URL" in warehouse.run("report", "top-skills", "--engine", "postgres").stderr
    monkeypatch.setenv("JOB_ASSETS_WAREHOUSE_URL", postgres.url())
    assert "Nothing has been published" in warehouse.run("report", "top-skills", "--engine", "postgres").stderr


def test_explain_names_a_bad_override_row(warehouse):
    warehouse.file("home/overrides/pay_periods.csv", "frequency,units,words\nfortnightly,fn,often\n")
    result = warehouse.run("explain", "salary", stdin="$20 an hour\n")
    assert result.exit_code == 1 and "'fortnightly' is no frequency" in result.stderr
