"""Writes out a report's macros. Each file of `sql/reports/shared/` is there under its name: `samples.opening()`."""

import os
from functools import cache
from typing import TYPE_CHECKING

import platformdirs

from job_assets.core.errors import JobAssetsError
from job_assets.core.sql_files import SQL

if TYPE_CHECKING:
    import jinja2

_SHARED = SQL / "reports" / "shared"


@cache
def _environment() -> "jinja2.Environment":
    import jinja2

    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(_SHARED), undefined=jinja2.StrictUndefined)
    folder = platformdirs.user_cache_path("job-assets")
    if os.access(folder, os.W_OK):  # compiling the macros takes longer than most queries
        environment.bytecode_cache = jinja2.FileSystemBytecodeCache(str(folder), "report-macros-%s")
    environment.globals |= {path.stem: environment.get_template(path.name).module for path in _SHARED.glob("*.sql")}
    return environment


def expanded(template: str, name: str) -> str:
    if "{{" not in template and "{%" not in template:
        return template
    import jinja2

    try:
        return _environment().from_string(template).render() + "\n"
    except (jinja2.TemplateError, TypeError) as error:
        raise JobAssetsError(f"The report {name} has a fault in its template: {error}") from error
