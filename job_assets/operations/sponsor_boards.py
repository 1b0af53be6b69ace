"""Joins the largest sponsors to the catalogue of boards."""

from dataclasses import dataclass

import polars as pl

from job_assets.core.errors import JobAssetsError
from job_assets.core.model import tables
from job_assets.core.sql_files import SQL
from job_assets.ingest.catalogue.entries import entries
from job_assets.ingest.catalogue.matching import boards_for
from job_assets.ingest.overrides import vocabularies_of
from job_assets.parsers.place.countries import country_code
from job_assets.storage.lake import Lake
from job_assets.warehouse.marts.employers import legal_entities
from job_assets.warehouse.snapshot import Snapshot

# Without a country, the first that has sponsors is taken. Most of Canada's largest are farms, which have no board.
_COUNTRIES = ("US", "GB", "NL", "CA")
# With this many filings or positions, an employer is likely to be the one that a short name is known for.
_LARGE = 25
_READ = ("visa_filings", "green_card_filings", "sponsor_records", "register_totals", "companies")


@dataclass(frozen=True)
class SponsorBoards:
    country_code: str
    sponsors: int  # how many were looked for
    is_ranked: bool
    boards: pl.DataFrame  # `sponsor, size, company, system, board`, among others


def sponsor_boards(lake: Lake, count: int, country: str | None) -> SponsorBoards:
    """The boards of the `count` largest sponsors. Where a register has no sizes, of the first `count` with a board."""
    with Snapshot(lake).connect([tables()[name] for name in _READ]) as connection:
        sponsors = connection.sql((SQL / "boards/sponsors.sql").read_text(encoding="utf-8")).pl()
        entities = legal_entities(connection)
    code = _country(country, set(sponsors["country_code"]))
    sponsors = sponsors.filter(country_code=code).with_columns(is_large=pl.col("size").fill_null(0) >= _LARGE)
    is_ranked = not sponsors["size"].has_nulls()
    wanted = sponsors.head(count) if is_ranked else sponsors
    boards = boards_for(wanted, entities, entries(), vocabularies_of(lake.home))
    if not is_ranked:
        best_known = boards.sort(pl.col("domain").is_null(), maintain_order=True)["legal_company_id"]
        boards = boards.filter(
            pl.col("legal_company_id").is_in(best_known.unique(maintain_order=True)[:count].implode())
        )
    return SponsorBoards(code, wanted.height, is_ranked, boards)


def _country(given: str | None, loaded: set[str]) -> str:
    code = country_code(given) if given else next((code for code in _COUNTRIES if code in loaded), None)
    if given and code not in _COUNTRIES:
        raise JobAssetsError(f"No register covers {given}. Give --country one of: {', '.join(_COUNTRIES)}.")
    if code is None or code not in loaded:
        raise JobAssetsError(
            f"No sponsor{f' in {code}' if code else ''} is loaded. Run `job-assets fetch visas`, or load a register."
        )
    return code
