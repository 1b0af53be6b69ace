"""Looks employers up in the catalogue by a name or a domain that the user gives."""

from collections.abc import Sequence

import polars as pl

from job_assets.ingest.catalogue.addresses import letters
from job_assets.ingest.catalogue.entries import entries
from job_assets.ingest.catalogue.matching import boards_for
from job_assets.parsers.company.company import company_columns
from job_assets.parsers.vocabulary import Vocabularies

_ASKED = pl.col("asked")


def look_up(names: Sequence[str], vocabularies: Vocabularies) -> pl.DataFrame:
    """`asked, company, system, board` for each board that is clearly that of one of the names."""
    catalogue, asked = entries(), pl.DataFrame({"asked": names}, {"asked": pl.String}).unique(maintain_order=True)
    site = _ASKED.str.to_lowercase().str.strip_prefix("www.")
    owners = catalogue.group_by("domain").agg(pl.col("company").min())
    asked = asked.join(owners, left_on=site, right_on="domain", how="left", maintain_order="left")
    employers = company_columns(asked.select(pl.coalesce("company", _ASKED)).to_series(), vocabularies)
    entities = employers.rename({"company_name": "name"}).with_columns(records=1)
    # Whoever types a bare name means the best known employer of that name.
    wanted = asked.select(
        _ASKED,
        site=pl.when(pl.col("company").is_not_null()).then(site),
        legal_company_id=employers["company_id"],
        is_large=True,
        country_code=pl.lit(None, pl.String),
    ).drop_nulls("legal_company_id")
    found = boards_for(wanted, entities, catalogue, vocabularies)
    return found.filter(pl.col("site").is_null() | (pl.col("site") == pl.col("domain")))


def resembling(name: str) -> pl.DataFrame:
    """The catalogue's entries whose name, board or domain holds the name, the nearest first."""
    part = letters(pl.lit(name))
    holds = (letters(pl.col(column)).str.contains(part, literal=True) for column in ("company", "board", "domain"))
    company = letters(pl.col("company"))
    return (
        entries()
        .filter(pl.any_horizontal(holds), part != "")
        .sort(~company.str.starts_with(part), company.str.len_chars(), pl.col("domain").is_null(), "system", "board")
    )
