"""Prints rows as a table, CSV or JSON."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    import duckdb

TABLE_ROWS = 1000
CELL_CHARACTERS = 200
_PIPE_WIDTH = 10_000
_NARROWEST_COLUMN, _UNBROKEN_WORD, _COLUMN_GAP = 4, 12, 3
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")

format_option = click.option(
    "--format", "output_format", type=click.Choice(["table", "csv", "json"]), default="table", show_default=True
)


def printable(text: str) -> str:
    """On one line, and without the control characters by which a posting could drive the terminal."""
    return _CONTROL.sub(" ", text)


def print_result(result: "duckdb.DuckDBPyConnection", output_format: str) -> None:
    from job_assets.warehouse.queries import column_names

    def rows() -> Iterator[Sequence[Any]]:
        while batch := result.fetchmany(2048):
            yield from batch

    print_rows(column_names(result), rows(), output_format)


def print_rows(names: Sequence[str], rows: Iterable[Sequence[Any]], output_format: str = "table") -> None:
    from job_assets.serve.exports import csv_lines, json_lines

    if output_format == "table":
        _print_table(names, list(islice(rows, TABLE_ROWS + 1)))
    else:
        sys.stdout.writelines((csv_lines if output_format == "csv" else json_lines)(names, rows))


def _as_cell(value: Any) -> str:
    if isinstance(value, float):
        value = int(value) if value.is_integer() else round(value, 6)
    text = "" if value is None else printable(str(value))
    return text if len(text) <= CELL_CHARACTERS else f"{text[: CELL_CHARACTERS - 1]}…"


def _print_table(names: Sequence[str], rows: list[Sequence[Any]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(width=None if sys.stdout.isatty() else _PIPE_WIDTH)
    headings = list(map(printable, names))
    cells = [list(map(_as_cell, row)) for row in rows[:TABLE_ROWS]]
    if _least_readable_width(cells) > console.width:
        _print_records(headings, cells)
    else:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for position, heading in enumerate(headings):
            is_number = any(type(row[position]) in (int, float, Decimal) for row in rows)
            table.add_column(Text(heading), justify="right" if is_number else "left", overflow="fold")
        for row in cells:
            table.add_row(*map(Text, row))
        with console.capture() as drawn:
            console.print(table)
        # Unbuffered, Python does not notice that a pipe took only a part of one long write.
        sys.stdout.writelines(drawn.get().splitlines(keepends=True))
    if len(rows) > TABLE_ROWS:
        click.echo(f"These are the first {TABLE_ROWS:,} rows. --format csv and --format json give all.", err=True)


def _least_readable_width(cells: Sequence[Sequence[str]]) -> int:
    """In a narrower table, numbers, dates and ordinary words are broken across lines."""
    longest = (max(map(len, " ".join(column).split()), default=0) for column in zip(*cells, strict=True))
    return sum(min(max(word, _NARROWEST_COLUMN), _UNBROKEN_WORD) + _COLUMN_GAP for word in longest) - _COLUMN_GAP


def _print_records(headings: Sequence[str], cells: Sequence[Sequence[str]]) -> None:
    """Each row as a paragraph, with a line for each value."""
    indent = max(map(len, headings))
    for row in cells:
        lines = (f"{heading:{indent}}  {cell}\n" for heading, cell in zip(headings, row, strict=True) if cell)
        click.echo("".join(lines))
