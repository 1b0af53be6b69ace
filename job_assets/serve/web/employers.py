"""What is known of employers as of one commit. The pages, the API and `job-assets company` all ask here."""

from functools import cached_property

import msgspec
import polars as pl
from msgspec.structs import replace

from job_assets.ingest.overrides import vocabularies_of
from job_assets.parsers.company.company import company_columns
from job_assets.parsers.employer.links import listed_links
from job_assets.serve.employers.directory import Directory
from job_assets.serve.employers.filings import FilingQuery, Filings, Selection
from job_assets.serve.web.lookups import Lookups, Row
from job_assets.serve.web.wording import us_states
from job_assets.warehouse.snapshot import Snapshot

LOOKUPS = ("companies", "company_months", "legal_names", "entities", "brands", "sponsorship", "sponsor_history")
_MOST_ROWS = 10  # of one breakdown


class Company(msgspec.Struct):
    """One employer."""

    details: Row
    months: list[Row]
    sponsorship: list[Row]  # by country
    sponsor_history: list[Row]  # by country and year
    entities: list[Row]  # the names in filings and registers that count for it, and the doubtful ones
    brands: list[Row]  # the other companies for which its record counts
    filings: list[Row]  # of each `kind`, by each `breakdown`: all, occupation, title, place and level
    filed_wages: list[Row]  # by occupation

    def filed(self, breakdown: str, kind: str = "visa") -> list[Row]:
        return [row for row in self.filings if (row["kind"], row["breakdown"]) == (kind, breakdown)]


class Employers:
    def __init__(self, lookups: Lookups, snapshot: Snapshot) -> None:
        self._lookups, self._home = lookups, snapshot.lake.home
        self.filings = Filings(snapshot, us_states())

    @cached_property
    def directory(self) -> Directory:
        if not self._lookups.has(LOOKUPS):
            return Directory()
        spellings = self._lookups.frame("legal_names").select(id="key", name="name")
        of_entities = self._links.filter(pl.col("key") != pl.col("legal_company_id")).join(
            spellings, left_on="legal_company_id", right_on="id"
        )
        names = [self._listed_names(), spellings, of_entities.select(id="key", name="name")]
        return Directory(self._lookups.frame("companies"), names, self._links.rename({"key": "id"}))

    def company(self, query: FilingQuery) -> Company | None:
        """That of `query.company`. The other filters narrow its `filings` and `filed_wages`."""
        lookups, key = self._lookups, query.company
        if not (details := lookups.row("companies", key)):
            return None
        del details["open_until"]
        history = lookups.rows("sponsor_history", key)
        has_filed = any(row["filings"] or row["green_card_filings"] for row in history)
        company = Company(
            details,
            lookups.rows("company_months", key),
            lookups.rows("sponsorship", key),
            history,
            [row | {"record": self._record(row["legal_company_id"], key)} for row in lookups.rows("entities", key)],
            lookups.rows("brands", key),
            self.filings.breakdowns(self.selection(query), _MOST_ROWS) if has_filed else [],
            [],
        )
        wages = [
            {"occupation_code": row["value"], "occupation": row["name"]}
            | {column: row[column] for column in ("certified_filings", "median_filed_wage_usd")}
            for row in company.filed("occupation")
        ]
        return replace(company, filed_wages=wages)

    def selection(self, query: FilingQuery) -> Selection:
        entities: set[str] | None = None
        if query.company:
            entities = self._entities_of([query.company])
        if query.employer:
            found = self.directory.ids(query.employer)
            named = {*found, *self._entities_of(found)}
            entities = named if entities is None else entities & named
        return Selection(query, None if entities is None else tuple(sorted(entities)))

    @cached_property
    def _links(self) -> pl.DataFrame:
        return self._lookups.frame("entities").filter(~pl.col("is_doubtful")).select("key", "legal_company_id")

    def _entities_of(self, companies: list[str]) -> set[str]:
        if not self._lookups.has(LOOKUPS):
            return set()
        return set(self._links.filter(pl.col("key").is_in(companies))["legal_company_id"])

    def _record(self, entity: str, shown_under: str) -> str | None:
        """What the entity's own page says of it."""
        records = self._lookups.rows("sponsorship", entity) if entity != shown_under else []
        return "; ".join(f"{row['country_code']}: {row['evidence']}" for row in records if row["evidence"]) or None

    def _listed_names(self) -> pl.DataFrame:
        """The vocabularies know brands such as TCS even while no posting names them."""
        vocabularies = vocabularies_of(self._home)
        links = listed_links(vocabularies).filter("is_linked").select(id="legal_company_id", name="brand")
        aliases = vocabularies.rows("company_aliases")
        ids = company_columns(aliases["same_as"], vocabularies)["company_id"]
        return pl.concat([links, aliases.select(id=ids, name="name")])
