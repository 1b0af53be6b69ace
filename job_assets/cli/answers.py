"""`sql`, `report`, `export` and `explain`."""

import io
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from job_assets.cli.output import format_option, print_result, print_rows, printable
from job_assets.core.errors import EMPTY_WAREHOUSE, JobAssetsError

if TYPE_CHECKING:
    from job_assets.warehouse.snapshot import Snapshot


def _answer(snapshot: "Snapshot", query: str, parameters: Mapping[str, Any], output_format: str) -> None:
    from job_assets.warehouse.queries import column_names, executed

    with executed(snapshot, query, parameters) as result:
        if "min_sample" in parameters:
            _print_figures(column_names(result), result.fetchall(), parameters["min_sample"], output_format)
        else:
            print_result(result, output_format)
    if snapshot.manifest.committed_at is None:
        click.echo(EMPTY_WAREHOUSE, err=True)


def _print_figures(names: Sequence[str], rows: Sequence[Sequence[Any]], least: int, output_format: str) -> None:
    print_rows(names, rows, output_format)
    if output_format == "table" and any("small sample" in row for row in rows):
        click.echo(f"Figures from a sample of fewer than {least} are withheld. --min-sample 1 shows them.", err=True)


_EXPLAINERS = {
    "salary": "pay.salary",
    "location": "place.location",
    "skills": "skills.skills",
    "company": "company.company",
    "sponsorship": "sponsorship.sponsorship",
    "role": "role.role",
    "occupation": "occupation.occupation",
    "parts": "parts.parts",
    "requirements": "requirements.requirements",
}


@click.command()
@click.argument("query")
@format_option
def sql(query: str, output_format: str) -> None:
    """Run a query, in DuckDB's SQL. `-` reads it from standard input."""
    from job_assets.storage.lake import Lake
    from job_assets.warehouse.snapshot import Snapshot

    text = sys.stdin.read() if query == "-" else query  # first, since what writes it may still be loading
    _answer(Snapshot(Lake()), text, {}, output_format)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("name", required=False)
@click.argument("parameters", nargs=-1, type=click.UNPROCESSED)
@click.option(
    "--engine",
    type=click.Choice(["duckdb", "postgres", "spark"]),
    default="duckdb",
    show_default=True,
    help="postgres reads the published star. spark reads the lake.",
)
@click.option(
    "--plot",
    "plot_file",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="Also write its chart, as a page that needs no server.",
)
@format_option
@click.option("-h", "--help", "wants_help", is_flag=True, help="Show this message, or a report's parameters, and exit.")
def report(
    name: str | None,
    parameters: Sequence[str],
    engine: str,
    plot_file: Path | None,
    output_format: str,
    wants_help: bool,
) -> None:
    """Run a report, or list them.

    Its parameters follow as options: job-assets report top-skills --country DE --top 5
    """
    if wants_help and name is None:
        click.echo(click.get_current_context().get_help())
        return

    from job_assets.core.home import Home
    from job_assets.storage.lake import Lake
    from job_assets.warehouse.own_reports import any_report_named, own_reports
    from job_assets.warehouse.reports import reports
    from job_assets.warehouse.snapshot import Snapshot

    if name is None:
        own = own_reports(Home.open())
        for problem in own.problems.values():
            click.echo(f"Warning: {printable(problem)}", err=True)
        every = (reports() | own.reports).values()
        listed = [(r.name, r.description, " ".join(_option(p.name) for p in r.parameters)) for r in every]
        print_rows(["name", "description", "parameters"], listed, output_format)
        return
    found = any_report_named(Home.open(), name)
    described = "".join(f"\n  {_option(p.name)}: {p.description}" for p in found.parameters) or " no parameters"
    if wants_help:
        click.echo(f"{found.description}\n\n{name} takes:{described}")
        return
    options = [
        click.Option([_option(p.name)], multiple=True, is_flag=False, flag_value="true")
        if p.type == "boolean"
        else click.Option([_option(p.name)], multiple=True)
        for p in found.parameters
    ]
    try:
        given = click.Command(name, params=[*options]).make_context(name, list(parameters)).params
    except click.UsageError as error:
        raise JobAssetsError(f"{error.format_message()} {name} takes:{described}") from error
    snapshot = Snapshot(Lake())
    arguments = found.arguments(given, snapshot)
    if plot_file:
        _plot(found.name, given, plot_file)
    if engine == "duckdb":
        _answer(snapshot, found.sql_for(arguments), arguments, output_format)
        return

    from job_assets.targets.engines import run_report

    with run_report(snapshot.lake, engine, found, arguments) as (names, rows):
        print_rows(names, rows, output_format)


def _plot(report_name: str, parameters: Mapping[str, Any], path: Path) -> None:
    import job_assets

    if path.suffix.lower() not in (".html", ".htm"):
        raise JobAssetsError(f"A chart is a web page, so its name must end in .html, which {path.name} does not.")
    job_assets.chart(report_name, **parameters).save(path)
    click.echo(f"Wrote the chart to {path}.", err=True)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--format", "file_format", type=click.Choice(["parquet", "csv"]), default="parquet", show_default=True)
def export(folder: Path, file_format: str) -> None:
    """Write the public tables to a new folder, with a datapackage.json that describes and credits them."""
    from job_assets.serve import data_package
    from job_assets.storage.lake import Lake
    from job_assets.warehouse.snapshot import Snapshot

    written = data_package.export(Snapshot(Lake()), folder, file_format)
    click.echo(f"Wrote {len(written['resources'])} tables and {data_package.DESCRIPTION} to {folder}.")
    for provider, postings in written["postings_left_out"].items():
        click.echo(f"Left out {postings:,} postings of {provider}, whose terms forbid passing them on.")


def _option(parameter: str) -> str:
    return f"--{parameter.replace('_', '-')}"


@click.command()
@click.argument("kind", type=click.Choice(list(_EXPLAINERS)))
def explain(kind: str) -> None:
    """Show how each line of standard input is understood, as one JSON object a line."""
    import importlib

    from job_assets.core.home import Home
    from job_assets.ingest.overrides import vocabularies_of
    from job_assets.serve.exports import json_text

    home = Home.open()
    parser, vocabularies = importlib.import_module(f"job_assets.parsers.{_EXPLAINERS[kind]}"), vocabularies_of(home)
    for line in io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace"):
        try:
            explained = parser.explain(line.rstrip("\r\n"), vocabularies)
        except ValueError as error:  # a vocabulary's rows are checked when a parser first uses them
            raise JobAssetsError(f"Correct a row in {home.overrides}. {error}") from error
        click.echo(json_text(explained))
