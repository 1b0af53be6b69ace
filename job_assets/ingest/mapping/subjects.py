"""What a table's rows are: people, salaries that people reported, visa filings, or jobs."""

import polars as pl

from job_assets.ingest.filings.rows import NO_LCA
from job_assets.ingest.mapping.evidence import holds
from job_assets.ingest.mapping.names import Names
from job_assets.ingest.mapping.sample import Columns, Sample

_PAY = frozenset({"salary", "salary_max", "salary_text"})
# Only an advertisement has these.
_ADVERTISED = frozenset({"description", "remote_url", "expires_at"})
_WAYS = frozenset({"email", "phone"})
# With another concept the column is someone else's, as `recruiter_email` is.
_OF_THE_ROW = frozenset({"person", "email", "phone", "name", "address", "number", "id", "url", "text", "work"})


def personal_columns(sample: Sample, names: Names, columns: Columns) -> list[str]:
    """Those that show each row to be a person. A posting may name a contact and still be a posting."""
    mapped = {column for field in ("title", "company_name") for column in columns.get(field, ())}
    concepts = {column: names.read(column).concepts for column in sample.columns if column not in mapped}
    own = {c: said for c, said in concepts.items() if said <= _OF_THE_ROW and not (said and names.read(c).doubt)}
    persons = [column for column, said in own.items() if "person" in said]
    called = [
        column for column, said in own.items() if said == {"name"} and not _repeats_title(sample, columns, column)
    ]
    ways = [c for c, said in own.items() if holds("reachable" if said & _WAYS else "email", sample.columns[c])]
    applied = [column for column, said in concepts.items() if "applied" in said or said == {"apply", "date"}]
    is_advertised = bool(columns.keys() & (_ADVERTISED | _PAY))
    # In one's own list of applications, the address beside a contact's name is that contact's.
    is_of_employers = any("company" in names.read(column).concepts for column in sample.columns)
    has_contact = is_of_employers and any("contact" in said for said in concepts.values())
    if not columns.keys() & _ADVERTISED:
        is_hired = any("hired" in said for said in concepts.values())
        staff = (column for column, said in concepts.items() if said - _OF_THE_ROW == {"staff"})
        persons += [column for column in staff if is_hired or _names_each_row(sample.columns[column])]
    if is_of_employers and is_advertised:
        # There, a `Candidate` may be the text about whom the employer looks for.
        persons = [column for column in persons if not holds("sentence", sample.columns[column])]
    else:
        persons += [column for column, said in concepts.items() if said - _OF_THE_ROW == {"papers"}]
    if persons or (ways and (called or not is_advertised or (applied and not has_contact))):
        return persons + called + ways
    # Beside a posting's text, and no other employer, a `Name` is the employer's.
    if "company_name" not in columns and columns.keys() & _ADVERTISED:
        return []
    return [column for column in called if holds("person", sample.columns[column])]


def _names_each_row(values: pl.Series) -> bool:
    """A kind, such as "Full Time", looks like a name too, but repeats."""
    return holds("person", values) and 5 * values.drop_nulls().n_unique() > 4 * values.count()


def _repeats_title(sample: Sample, columns: Columns, column: str) -> bool:
    values = sample.columns[column]
    return any((sample.columns[title] == values).sum() * 2 > len(values) for title in columns.get("title", ()))


def is_reported_pay(sample: Sample, names: Names, columns: Columns) -> bool:
    """Pay, nothing to apply to, and something about whoever earned it or the year in which they did."""
    is_posted = any("published" in names.read(column).concepts for column in columns.get("published_at", ()))
    if not columns.keys() & _PAY or columns.keys() & {*_ADVERTISED, "positions"} or is_posted:
        return False
    concepts = [names.read(column).concepts for column in sample.columns]
    is_about_earner = any("reported" in said or {"pay", "total"} <= said for said in concepts)
    has_age = frozenset({"age"}) in concepts and "published_text" not in columns
    return is_about_earner or has_age or ("year" in columns and "published_at" not in columns)


def is_filings(sample: Sample, names: Names, filing_columns: Columns) -> bool:
    """A list of one's own applications has statuses like "rejected" too, but none that is "certified"."""
    statuses = [sample.columns[column] for column in filing_columns.get("status", ())]
    is_certified = any(status.str.contains("(?i)certified").any() for status in statuses)
    of_the_case = (*filing_columns.get("status", ()), *filing_columns.get("received_on", ()))
    is_named = any("case" in names.read(column).words[0] for column in of_the_case)
    is_named |= any("lca" in names.read(column).words[:1] for column in sample.columns)
    is_dated_as_one = filing_columns.keys() >= {"received_on", "starts_on", "wage", "company_name"}
    classes = (sample.columns[column] for column in filing_columns.get("visa_class", ()))
    is_classed = "wage" in filing_columns and any(holds("visa_class", values) for values in classes)
    has_own_column = bool(filing_columns.keys() & {"prevailing_wage", "case_number"})
    return is_certified or is_named or is_dated_as_one or is_classed or has_own_column


def is_another_program(sample: Sample, names: Names) -> bool:
    """Filings for green cards or seasonal work, told by their case numbers, or by a status that H-1B lacks."""
    cases = (values for column, values in sample.columns.items() if "case" in names.read(column).concepts)
    statuses = (values for column, values in sample.columns.items() if "status" in names.read(column).concepts)
    return any(values.str.contains(NO_LCA).sum() * 2 > values.count() for values in cases) or any(
        values.str.contains("(?i)certified.*expired").any() for values in statuses
    )


def is_postings(sample: Sample, names: Names, columns: Columns) -> bool:
    """Books, films, reviews of employers and lists of occupations have titles too."""
    title = columns["title"][0]
    concepts = {column: names.read(column).concepts for column in sample.columns if column}
    if any("opinion" in said for said in concepts.values()) and not columns.keys() & _ADVERTISED:
        return False
    if not columns.keys() & {"company_name", "location", "remote_url"} and any(
        "occupation" in said for said in concepts.values()
    ):
        return "occupation" in concepts[title] and bool(columns.keys() & _PAY)
    mapped = {column for found in columns.values() for column in found if names.read(column).is_known}
    return bool(
        concepts[title] & {"job", "position"}
        or columns.keys() & {"company_name", "employment_type", "workplace", *_PAY}
        or ("title" in concepts[title] and "location" in columns)
        or (holds("job_title", sample.columns[title]) and columns.keys() & {"description", "location", "tags"})
        or all(column in mapped or "aside" in said for column, said in concepts.items())
    )
