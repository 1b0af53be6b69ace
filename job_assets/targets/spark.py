"""Runs a report's SQL on Spark, over the lake's files."""

import os
import re
import shutil
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import msgspec
from sqlglot import exp

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.core.model.declaration import Table, Type, View
from job_assets.targets.translation import for_spark, tables_in, view_query
from job_assets.warehouse.snapshot import Snapshot

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_TYPES = {Type.TEXT: "STRING", Type.TIMESTAMP: "TIMESTAMP_NTZ"}
_OPTIONS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
    "spark.sql.session.timeZone": "UTC",
    # Otherwise ${env:NAME} in a parameter would be replaced by that variable.
    "spark.sql.variable.substitute": "false",
}
_ON_ONE_MACHINE = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.sql.shuffle.partitions": str(os.cpu_count() or 1),
}


class SparkSettings(msgspec.Struct, forbid_unknown_fields=True):
    """[spark] in the settings file."""

    master: str = "local[*]"
    options: dict[str, str] = {}

    @property
    def is_local(self) -> bool:
        return re.fullmatch(r"local(\[.*])?", self.master) is not None


@contextmanager
def spark_session(home: Home) -> Iterator["SparkSession"]:
    """The session that is already running in this process, else one for the time of the block."""
    if not find_spec("pyspark"):
        raise JobAssetsError("Spark is an optional extra. In the checkout, run: pip install '.[spark]'")
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise JobAssetsError(
            "Spark needs Java 17 or newer. Install it, for example: apt-get install default-jre-headless"
        )
    from pyspark.sql import SparkSession

    if running := SparkSession.getActiveSession():
        yield running
        return
    settings = home.section("spark", SparkSettings)
    with home.scratch() as scratch:
        options: dict[str, Any] = {**_OPTIONS, "spark.sql.warehouse.dir": str(scratch)}
        if settings.is_local:
            os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
            options |= {**_ON_ONE_MACHINE, "spark.local.dir": str(scratch)}
        builder = SparkSession.Builder().master(settings.master).appName("job-assets")
        with _explained(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")  # which is not used here
            session = builder.config(map=options | settings.options).getOrCreate()
        with session:
            yield session


@contextmanager
def run_on_spark(snapshot: Snapshot, query: exp.Expr) -> Iterator[tuple[list[str], Iterator[tuple[Any, ...]]]]:
    with spark_session(snapshot.lake.home) as spark, _explained():
        for table in tables_in(query):
            _attach(spark, snapshot, table)
        result = spark.sql(for_spark(query))
        yield result.columns, map(tuple, result.collect())


def _attach(spark: "SparkSession", snapshot: Snapshot, table: Table) -> None:
    types = {f"`{column.name}`": _TYPES.get(column.type, column.type.value) for column in table.public_columns}
    if isinstance(table.build, View):
        query = view_query(table)
        for parent in tables_in(query):
            _attach(spark, snapshot, parent)
        rows = spark.sql(for_spark(query)).selectExpr(*(f"CAST({name} AS {t}) AS {name}" for name, t in types.items()))
    else:
        schema = ", ".join(map(" ".join, types.items()))
        rows = spark.read.schema(schema).parquet(*spark_paths(snapshot, table))
    rows.createOrReplaceTempView(table.name)


def spark_paths(snapshot: Snapshot, table: Table) -> list[str]:
    """A cluster's executors read S3 themselves. They cannot see this machine's cache of it."""
    store, state = snapshot.lake.store, snapshot.state(table)
    is_remote = store.url.startswith("s3://") and not snapshot.lake.home.section("spark", SparkSettings).is_local
    paths = (
        f"s3a{store.url.removeprefix('s3')}/{file.key}" if is_remote else f"file://{store.fetch(file.key)}"
        for file in (state.files if state else ())
    )
    # Spark reads each path as a pattern.
    return [re.sub(r"[][{}*?\\]", r"\\\g<0>", path) for path in paths]


@contextmanager
def _explained() -> Iterator[None]:
    from py4j.protocol import Py4JError
    from pyspark.errors import PySparkException

    try:
        yield
    except (PySparkException, Py4JError) as error:
        cause = " ".join(str(error).splitlines()[:2])
        raise JobAssetsError(f"Spark failed: {cause} Check Java (17 or newer) and [spark] in the settings.") from error
