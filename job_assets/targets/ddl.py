"""Writes the generated DDL into sql/: python -m job_assets.targets.ddl"""

from pathlib import Path

from job_assets.core.sql_files import SQL
from job_assets.targets import ledger, redshift_schema, relations

_NOTICE = "-- What the first `job-assets publish` creates. Generated from the model: python -m job_assets.targets.ddl"


def scripts() -> dict[Path, str]:
    statements = {
        "postgresql": [*ledger.CREATE, *relations.schema_statements()],
        "redshift": redshift_schema.schema_statements(),
    }
    return {SQL / engine / "schema.sql": _script(script) for engine, script in statements.items()}


def _script(statements: list[str]) -> str:
    lines = (f"\n{each};" if each.startswith("CREATE") else f"{each};" for each in dict.fromkeys(statements))
    return "\n".join([_NOTICE, *lines, ""])


if __name__ == "__main__":
    for path, text in scripts().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
