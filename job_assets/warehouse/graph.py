"""What each table is made from and by. Dagster's assets and the reading commands both go by this."""

from job_assets.core.code_facts import CATALOG, sql_facts
from job_assets.core.home import Home
from job_assets.core.model import tables
from job_assets.core.model.declaration import Derived, Mart, Merged, OwnMart, Table, View
from job_assets.core.versions import step_version

# The modules that run each kind of table's SQL.
_BUILDERS = {
    Merged: ("job_assets.warehouse.merging", "job_assets.warehouse.folding"),
    Derived: ("job_assets.warehouse.deriving", "job_assets.warehouse.mentions"),
    Mart: ("job_assets.warehouse.deriving",),
    View: (),
}


def tables_read_by(sql: str) -> list[Table]:
    names = sql_facts(sql).reads
    return [table for name, table in tables().items() if name in names]


def lists_tables(sql: str) -> bool:
    return CATALOG in sql_facts(sql).reads


def code_version(home: Home, table: Table) -> str:
    """Changes when the same inputs could give the table other rows."""
    build = table.build
    if isinstance(build, OwnMart):
        return step_version(home, _BUILDERS[Mart], table.shape, table.private, sql_facts(table.sql).digest)
    computing = [build.compute.partition(":")[0]] if isinstance(build, Derived) and build.compute else []
    scripts = {name: sql_facts(sql).digest for name, sql in table.scripts.items()}
    declared = sorted((name, str(getattr(value, "name", value))) for name, value in vars(build).items())
    return step_version(home, [*_BUILDERS[type(build)], *computing], table.shape, scripts, declared)
