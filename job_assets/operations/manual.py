"""The pages of the manual that the declarations write: python -m job_assets.operations.manual docs"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from job_assets.core.model import tables
from job_assets.core.model.declaration import Column, Table
from job_assets.ingest.registry import sources
from job_assets.warehouse.report_parameters import FILTERS, Parameter
from job_assets.warehouse.reports import reports

_NOTICE = "<!-- Written by `make generated`. Change the declarations, not this page. -->"


def _table(header: list[str], rows: Iterable[Iterable[str]]) -> Iterator[str]:
    yield from (f"| {' | '.join(header)} |", f"|{'---|' * len(header)}")
    yield from (f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |" for row in rows)
    yield ""


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _meaning(column: Column, table: Table) -> str:
    notes = [
        "**Key.**" if column.name in table.key else "",
        "**Private.**" if column.private else "",
        column.description,
        f"One of {_code(column.choices)}." if column.choices else "",
        f"Refers to `{column.references}`." if column.references else "",
    ]
    return " ".join(filter(None, notes))


def data_dictionary() -> Iterator[str]:
    yield "# Data dictionary\n"
    yield "Times are UTC, and unknown is null. `job-assets sql` finds every table without its schema's prefix."
    yield "Private tables never reach the web app, the search index, logs or Dagster's metadata.\n"
    for layer, title in (("star", "The star"), ("marts", "Marts, built after the star"), ("views", "Views")):
        yield f"## {title}\n"
        for table in sorted(tables().values(), key=lambda table: (table.schema != "main", table.qualified_name)):
            if table.build.layer == layer:
                yield f"### {table.qualified_name}{' (private)' if table.private else ''}\n\n{table.description}\n"
                rows = ((f"`{c.name}`", c.type.value.lower(), _meaning(c, table)) for c in table.queryable_columns)
                yield from _table(["Column", "Type", "Meaning"], rows)


def source_list() -> Iterator[str]:
    yield "# Sources\n"
    yield "`load` tells the layouts apart by the columns below. [Loading files](loading.md) has the rules.\n"
    for source in sorted(sources().values(), key=lambda source: source.name):
        filled = _code(kind.table.qualified_name for kind in source.kinds)
        yield f"## {source.name}\n\n{source.description} Filed by {source.period.value}, into {filled}.\n"
        rows = []
        for layout in source.layouts:
            needed = list(dict.fromkeys(layout.columns_for(name)[0] for name in layout.signature))
            read = dict.fromkeys(column for name in layout.fields for column in layout.columns_for(name)[:1])
            rows.append((layout.name, _code(needed), _code(name for name in read if name not in needed)))
        # Layouts that differ only in what identifies them would repeat a long list.
        shown = ((*row[:2], "the same" if n and row[2] == rows[n - 1][2] else row[2]) for n, row in enumerate(rows))
        yield from _table(["Layout", "Needs", "Also reads"], shown)


def _parameter_table(parameters: Iterable[Parameter]) -> Iterator[str]:
    rows = ((f"`--{p.name.replace('_', '-')}`", p.default or "", p.description) for p in parameters)
    return _table(["Parameter", "Default", "Meaning"], rows)


def report_list() -> Iterator[str]:
    yield "# Reports\n"
    yield "```sh\njob-assets report top-skills --country DE --top 5 --format csv\n```\n"
    yield 'In Python, `job_assets.report("top-skills", country="DE", top=5)` returns a pandas DataFrame.'
    yield "Each report is one file in `sql/reports/`, described by the comments at its top. Reports on postings count"
    yield "[openings](parsing/duplicates.md), so a job that is on three boards counts once."
    yield "[How figures are made](method.md) explains their columns, and how to plot or export them.\n"
    yield "## Filters\n"
    yield "Reports on postings, their dashboards and the API share these filters. All but the two dates take several"
    yield "values, repeated or with commas between, as in `--country DE,SE`. An opening needs one of the values, but"
    yield "every skill. Double quotes keep a comma in a title. An unknown parameter is an error.\n"
    yield from _parameter_table(FILTERS)
    for report in reports().values():
        has_filters = report.takes_filters
        yield f"## {report.name}\n\n{report.description}{' It takes the [filters](#filters).' * has_filters}\n"
        if others := [each for each in report.parameters if not (has_filters and each in FILTERS)]:
            yield from _parameter_table(others)


def pages() -> dict[str, str]:
    writers = {"data-dictionary.md": data_dictionary, "sources.md": source_list, "reports.md": report_list}
    return {name: "\n".join((_NOTICE, *write())) for name, write in writers.items()}


if __name__ == "__main__":
    for name, text in pages().items():
        (Path(sys.argv[1]) / name).write_text(text, encoding="utf-8")
