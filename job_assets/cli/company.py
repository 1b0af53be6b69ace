"""`company`."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from job_assets.cli.output import format_option, print_rows, printable
from job_assets.core.errors import EMPTY_WAREHOUSE, JobAssetsError

if TYPE_CHECKING:
    from job_assets.serve.employers.directory import Employer
    from job_assets.serve.web.employers import Company
    from job_assets.warehouse.snapshot import Snapshot

_Row = dict[str, Any]

_OTHERS_NAMED, _MOST_LISTED, _JOBS_IN_A_TABLE = 5, 100, 20
_FILED = ("name", "filings", "certified_filings", "median_filed_wage_usd", "last_year")
_RECORD = ("filings", "certified_filings", "approvals", "denials", "green_card_filings", "certified_green_card_filings")
# Each section's heading in a table, and its columns.
_SECTIONS = {
    "sponsorship": ("Does it sponsor?", ("country_code", "has_sponsored", "evidence")),
    "year": ("By year", ("year", "country_code", *_RECORD, "is_licensed")),
    "visa_all": ("Visa filings", _FILED),
    "visa_occupation": ("Visa filings by occupation", _FILED),
    "visa_title": ("Visa filings by job title", _FILED),
    "visa_place": ("Visa filings by place", _FILED),
    "visa_level": ("Visa filings by wage level", _FILED),
    "green_card_all": ("Green-card filings", _FILED),
    "green_card_occupation": ("Green-card filings by occupation", _FILED),
    "entity": ("Legal entities that count", ("name", "id", "evidence")),
    "doubtful_entity": ("Doubtful, and not counted", ("name", "id", "evidence")),
    "brand": ("Its record also counts for", ("name", "id", "evidence")),
    "open_job": ("Open jobs", ("name", "location", "salary_yearly_usd", "published_on", "remote_url")),
}
_OPEN_JOBS = """
    SELECT vacancy_id AS id, title AS name, location, salary_yearly_usd, published_on, remote_url
    FROM openings
    WHERE company_id = $company AND open_until >= current_date
    ORDER BY published_on DESC NULLS LAST, id
"""


@click.command()
@click.argument("name", nargs=-1, required=True)
@click.option("--title", default="", help="Break down only the filings with these words in the job's title.")
@click.option("--city", default="", help="Break down only the filings for this US city or state.")
@click.option("--list", "is_listing", is_flag=True, help="List the employers that fit the name, and show none.")
@format_option
def company(name: tuple[str, ...], title: str, city: str, is_listing: bool, output_format: str) -> None:
    """Show an employer: whether it sponsors, for which roles, where and at what wage, and its open jobs.

    NAME is a brand, a legal name or an id. It may be unfinished, or have a typo.
    """
    import msgspec

    from job_assets.serve.employers.directory import Employer, EmployerQuery
    from job_assets.serve.employers.filings import FilingQuery
    from job_assets.serve.web.employers import LOOKUPS, Employers
    from job_assets.serve.web.lookups import Lookups, write_lookups
    from job_assets.storage.lake import Lake
    from job_assets.warehouse.snapshot import Snapshot

    typed, snapshot = " ".join(name).strip(), Snapshot(Lake())
    if not typed:
        raise JobAssetsError("The name is empty. Give an employer's brand or legal name.")
    if snapshot.manifest.committed_at is None:
        raise JobAssetsError(EMPTY_WAREHOUSE)
    write_lookups(snapshot, LOOKUPS)
    employers = Employers(Lookups(snapshot.lake.home), snapshot)
    found = employers.directory.find(EmployerQuery(q=typed, page_size=_MOST_LISTED))
    if not found.employers:
        raise JobAssetsError(
            f"No loaded posting, filing or register names an employer like {typed!r}. Try fewer words."
        )
    if is_listing:
        rows = (msgspec.structs.astuple(each) for each in found.employers)
        joined = ([",".join(cell) if isinstance(cell, tuple) else cell for cell in row] for row in rows)
        print_rows(Employer.__struct_fields__, joined, output_format)
        click.echo(f"These are {len(found.employers):,} of {found.total:,}.", err=True)
        return
    best = next((each for each in found.employers if each.id == typed.lower()), found.employers[0])
    profile = employers.company(FilingQuery(company=best.id, title=title, city=city))
    assert profile
    sections = _sections(profile, snapshot)
    if best.is_corrected:  # first, so that no one takes what follows for the record that they asked for
        click.echo(printable(f"No employer is called {typed!r}, so this is the nearest name."), err=True)
    if output_format == "table":
        _print_tables(best, sections)
    else:
        _print_as_one(best, sections, output_format)
    for note in _notes(best, found.employers, profile, is_narrowed=bool(title or city)):
        click.echo(printable(note), err=True)


def _sections(profile: "Company", snapshot: "Snapshot") -> dict[str, list[_Row]]:
    from job_assets.serve.web.filing_words import breakdown_name
    from job_assets.warehouse.queries import executed, fetch_records

    with executed(snapshot, _OPEN_JOBS, {"company": profile.details["id"]}) as result:
        jobs = fetch_records(result)
    entities = [row | {"id": row["legal_company_id"]} for row in profile.entities]
    sections = {
        "sponsorship": profile.sponsorship,
        "year": profile.sponsor_history,
        "entity": [row for row in entities if not row["is_doubtful"]],
        "doubtful_entity": [row for row in entities if row["is_doubtful"]],
        "brand": [row | {"id": row["company_id"]} for row in profile.brands],
        "open_job": jobs,
    }
    for row in profile.filings:
        named = {"id": row["value"], "name": breakdown_name(row) if row["value"] else "All"}
        sections.setdefault(f"{row['kind']}_{row['breakdown']}", []).append(row | named)
    return {section: sections[section] for section in _SECTIONS if sections.get(section)}


def _print_tables(employer: "Employer", sections: dict[str, list[_Row]]) -> None:
    click.secho(printable(f"{employer.name} ({employer.id})"), bold=True)
    for section, rows in sections.items():
        heading, columns = _SECTIONS[section]
        if section == "open_job" and len(rows) > _JOBS_IN_A_TABLE:
            heading, rows = f"{heading}, the newest {_JOBS_IN_A_TABLE} of {len(rows):,}", rows[:_JOBS_IN_A_TABLE]
        filled = [column for column in columns if any(row[column] is not None for row in rows)]
        click.secho(f"\n{heading}", bold=True)
        print_rows(filled, ([row[column] for column in filled] for row in rows))


def _print_as_one(employer: "Employer", sections: dict[str, list[_Row]], output_format: str) -> None:
    """One table with the columns of all sections, whose first row is the employer itself."""
    columns = list(dict.fromkeys(["id", "name", *(column for _, each in _SECTIONS.values() for column in each)]))
    rows: list[tuple[str, _Row]] = [("company", {"id": employer.id, "name": employer.name})]
    for section, found in sections.items():
        rows += [(section, {column: row.get(column) for column in ("id", *_SECTIONS[section][1])}) for row in found]
    cells = ([employer.id, employer.name, section, *map(row.get, columns)] for section, row in rows)
    print_rows(["company_id", "company", "section", *columns], cells, output_format)


def _notes(best: "Employer", found: list["Employer"], profile: "Company", is_narrowed: bool) -> Iterator[str]:
    if not profile.sponsorship:
        yield "No loaded filing or register is known to be its own, which does not mean that it never sponsors."
    elif is_narrowed and not profile.filings:
        yield "None of its filings has that title and place."
    if not best.open_jobs and not profile.brands:
        yield f"No open job of its own is loaded. To look for its board: job-assets add --find {shlex.quote(best.name)}"
    if others := [f"{each.name} ({each.id})" for each in found if each is not best][:_OTHERS_NAMED]:
        yield f"Others that fit: {'; '.join(others)}. --list shows more."
