"""The sentences under a chart's title that say what its figures rest on."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from job_assets.serve.web import wording
from job_assets.serve.web.lookups import Row

# The columns that a tooltip adds.
BASE = ("openings_sample", "openings_compared", "known_percent", "employers", "largest_employer_percent", "caveat")
_CAVEATS = {
    "small sample": "Withheld for a small sample",
    "one employer": "From one employer, so not the market’s",
    "two employers": "From two employers, so not the market’s",
    "only snippets": "From snippets alone, so too low",
}


def note(declared: str, shown: Sequence[str], rows: list[Row], arguments: Mapping[str, Any]) -> str:
    """`shown` are the columns that the chart draws."""
    on_pay = _pay(rows[0], arguments) if any(column.endswith("_usd") for column in shown) else ()
    return " ".join(filter(None, [declared, *_sample(rows), *on_pay]))


def _sample(rows: list[Row]) -> Iterator[str]:
    first = rows[0]
    if "pay_employers" in first and first["largest_employer_percent"] is not None:
        yield f"The largest employer has {wording.cell('percent', first['largest_employer_percent'])} of these."
    if "period_start" in first:
        yield f"The later period is {wording.day(first['period_start'])} to {wording.day(first['period_end'])}."
    if "tag" in first and "openings_sample" in first:
        yield f"The sample is {wording.counted(first['openings_sample'], 'opening')} with enough text."
    for caveat in sorted({row["caveat"] for row in rows if row.get("caveat")}):
        count = sum(row.get("caveat") == caveat for row in rows)
        yield f"{_CAVEATS[caveat]}: {count} of {wording.counted(len(rows), 'row')}."
    if all(row.get("caveat") == "small sample" for row in rows):
        yield "A lower least sample shows them."


def _pay(row: Row, arguments: Mapping[str, Any]) -> Iterator[str]:
    if year := arguments.get("constant_dollars"):
        yield f"Pay is at the US prices of {year}."
    if "pay_employers" not in row:  # only totals have it
        return
    if row["pay_caveat"]:
        yield f"Pay is {_CAVEATS[row['pay_caveat']].lower()}."
    if row["median_low_usd"] is not None:
        low, high = (wording.money(row[f"median_{end}_usd"], arguments.get("currency")) for end in ("low", "high"))
        known, employers = wording.cell("percent", row["pay_known_percent"]), row["pay_employers"]
        yield f"Pay is known for {known}, at {wording.counted(employers, 'employer')}."
        yield f"The median’s 95% interval is {low} to {high}."
