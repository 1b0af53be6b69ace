"""`search`."""

from typing import TYPE_CHECKING, Any

import click
import msgspec

from job_assets.cli.output import format_option, print_rows, printable
from job_assets.core.errors import EMPTY_WAREHOUSE
from job_assets.serve.search.query import REPEATABLE, Query, described

if TYPE_CHECKING:
    from job_assets.serve.search.results import Hit, Results
    from job_assets.serve.search.searcher import OpenIndex

_OTHER_FLAGS = {"page_size": ["--limit"], "company": ["--employer"]}


def query_options() -> list[click.Parameter]:
    """One for each field of a query, which also checks the values."""
    options: list[click.Parameter] = []
    for name, text in described().items():
        flags = [f"--{name.replace('_', '-')}", *_OTHER_FLAGS.get(name, ())]
        default = getattr(Query(), name)
        if isinstance(default, bool):
            options.append(click.Option(flags, is_flag=True, help=text))
        elif name != "q":
            metavar = "N" if isinstance(default, int) or name == "max_years" else "TEXT"
            options.append(click.Option(flags, multiple=name in REPEATABLE, metavar=metavar, help=text))
    return options


def query_from(words: tuple[str, ...], options: dict[str, Any]) -> Query:
    given = [
        (n, str(each)) for n, value in options.items() if value for each in (value if n in REPEATABLE else [value])
    ]
    return Query.from_parameters([("q", " ".join(words)), *given])


def current_index() -> "OpenIndex":
    from job_assets.serve.search.generations import is_current
    from job_assets.serve.search.searcher import Searcher
    from job_assets.storage.lake import Lake
    from job_assets.warehouse.snapshot import Snapshot

    snapshot = Snapshot(Lake())
    if snapshot.manifest.committed_at and not is_current(snapshot):
        from job_assets.serve.search.indexing import update_index

        click.echo("Bringing the search index up to date…", err=True)
        update_index(snapshot.lake)
    return Searcher(snapshot.lake.home).index()


@click.command(params=query_options())
@click.argument("words", nargs=-1)
@click.option("--counts", is_flag=True, help="Show how many results each value of each filter has, instead.")
@click.option("--all", "is_whole", is_flag=True, help="Give every result, not one page.")
@format_option
def search(words: tuple[str, ...], counts: bool, is_whole: bool, output_format: str, **options: Any) -> None:
    """Search the openings. Options that take a name can be repeated.

    \b
    job-assets search data engineer --skill python --city Berlin --radius-km 50 --says-sponsors
    job-assets search '"machine learning" pytorch OR jax eng* -intern'
    """
    query = query_from(words, options)
    index = current_index()
    results = index.search(query, with_facets=counts)
    if counts:
        rows = [(name, v.value, v.label, v.count) for name, values in results.facets.items() for v in values]
        print_rows(["filter", "value", "label", "count"], rows, output_format)
    else:
        hits = index.every(query) if is_whole else results.hits
        print_rows(hit_columns(output_format), (hit_row(hit, output_format) for hit in hits), output_format)
    click.echo(summary(index, msgspec.structs.replace(results, pages=1) if is_whole else results), err=True)


def hit_columns(output_format: str) -> list[str]:
    from job_assets.serve.search.results import Posting

    if output_format == "table":
        return ["title", "company", "location", "pay", "published", "url"]
    return [*Posting.__struct_fields__, "is_open", "snippet"]


def hit_row(hit: "Hit", output_format: str) -> list[object]:
    if output_format == "table":
        return _brief(hit)
    cells = (*msgspec.structs.astuple(hit.posting), hit.is_open, hit.snippet.text)
    return [",".join(cell) if output_format == "csv" and isinstance(cell, tuple) else cell for cell in cells]


def _brief(hit: "Hit") -> list[object]:
    job = hit.posting
    amounts = "–".join(f"{n:,.2f}".removesuffix(".00") for n in dict.fromkeys([job.salary, job.salary_max]) if n)
    pay = [amounts, job.currency_code, job.salary_frequency, "(estimate)" if job.salary_is_estimate else None]
    return [
        job.title if hit.is_open else f"{job.title} (historical)",
        job.company_name,
        job.location,
        amounts and " ".join(filter(None, pay)),
        job.published_at and job.published_at.date(),
        job.remote_url,
    ]


def summary(index: "OpenIndex", results: "Results") -> str:
    if index.manifest is None:
        return EMPTY_WAREHOUSE
    notes = [
        f"Also searched for {meant}, in case that is what {typed} means."
        for typed, meant in results.corrections.items()
    ]
    if results.fell_back:
        notes.append("No open posting matches, so these are historical.")
    notes.append(f"Found {results.total:,}." if results.total else "Nothing matches.")
    if results.pages > 1:
        notes.append(f"This is --page {results.query.page} of {results.pages}.")
    if results.query.status in ("auto", "open") and results.historical_total and not results.fell_back:
        notes.append(f"--status all adds {results.historical_total:,} historical.")
    return printable(" ".join(notes))
