"""Every employer, with postings or without, under each of its names."""

from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec
import numpy as np
import polars as pl
from cleanco import basename
from msgspec import Meta
from numpy.typing import NDArray

from job_assets.core import clock
from job_assets.serve.employers.naming import Fit, NameFinder, words_of

# Filings have slips of their own. One who types "Microsft" is also offered an employer this many times the size.
_SLIP_RATIO = 50
_SHORTEST_DOUBTED = 5  # letters. A shorter name that exists, such as Tata, is not taken for a slip.
# A name that begins with the words counts as one this many times the size that has them elsewhere.
_BEGINNING_RATIO = 20
_RANKS = np.array([0, 1, 1, 2, 3])  # by `Fit`
_COLUMNS = {
    **dict.fromkeys(["id", "name"], pl.String()),
    **dict.fromkeys(
        ["openings", "certified_filings", "certified_green_card_filings", "approvals", "last_year"], pl.Int64()
    ),
    "open_until": pl.List(pl.Date),
    "sponsored_in": pl.List(pl.String),
}
_MOST_NAMED = 3


class EmployerQuery(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    q: Annotated[
        str, Meta(description="A brand or legal name, or its beginning. It may have a typo.", max_length=300)
    ] = ""
    sponsors_in: Annotated[str, Meta(description="It has sponsored in this country, such as US.", max_length=2)] = ""
    hiring: Annotated[bool, Meta(description="It has an open job.")] = False
    sort: Annotated[
        Literal["best", "open_jobs", "name"], Meta(description="Best is the closest, then the largest.")
    ] = "best"
    page: Annotated[int, Meta(description="From 1.", ge=1, le=10**6)] = 1
    page_size: Annotated[int, Meta(description="Employers on a page.", ge=1, le=100)] = 25


class Employer(msgspec.Struct, frozen=True):
    id: str
    name: str
    other_name: str | None  # the one by which it was found, if its own does not fit as well
    is_corrected: bool  # it was found by taking what was typed for a slip
    open_jobs: int
    sponsored_in: tuple[str, ...]
    certified_filings: int | None
    certified_green_card_filings: int | None
    approvals: int | None
    last_year: int | None  # with evidence of sponsoring


class FoundEmployers(msgspec.Struct, frozen=True):
    total: int
    employers: list[Employer]


class Directory:
    def __init__(
        self,
        companies: pl.DataFrame | None = None,
        other_names: Sequence[pl.DataFrame] = (),
        links: pl.DataFrame | None = None,
    ) -> None:
        """`companies` is `sql/pages/companies.sql`. Each of `other_names` has `id` and `name`.

        `links` has the `id` of a company, and each `legal_company_id` whose record counts for it.
        """
        companies = self._companies = (
            pl.DataFrame(schema=_COLUMNS) if companies is None else companies.select(*_COLUMNS).rechunk()
        )
        numbered = companies.select("id", "name").with_row_index("company")
        others = pl.concat([*other_names, companies.select("id", name="id")])
        # Own names come first, so a name's position tells whether it is one. An id is the name without its legal form.
        names = pl.concat([numbered, numbered.drop("name").join(others.unique(maintain_order=True), on="id")])
        self._names, self._owners = names.drop("company"), names["company"].to_numpy()
        self._finder = NameFinder(names["name"])
        records = pl.sum_horizontal(1, "openings", "certified_filings", "certified_green_card_filings", "approvals")
        self._sizes = companies.select(records).to_series().to_numpy()
        self._shared_records = _shared_records(companies["id"], links)
        self.countries: list[str] = companies["sponsored_in"].explode().drop_nulls().unique().sort().to_list()

    def find(self, query: EmployerQuery) -> FoundEmployers:
        rows, fits, names = self._matches(query.q) if query.q.strip() else self._everyone()
        if not len(rows):  # as for most searches of jobs
            return FoundEmployers(0, [])
        if query.sponsors_in or query.hiring:
            wanted = self._companies.select(
                (pl.col("sponsored_in").list.contains(query.sponsors_in.upper()) | (not query.sponsors_in))
                & ((_open_jobs() > 0) | (not query.hiring))
            )
            kept = wanted.to_series().to_numpy()[rows]
            rows, fits, names = rows[kept], fits[kept], names[kept]
        kept = ~self._repeats(rows, fits, names, query.q)
        rows, fits, names = rows[kept], fits[kept], names[kept]
        start = (query.page - 1) * query.page_size
        shown = self._order(rows, fits, query.sort, start + query.page_size)[start:]
        named = self._names[names[shown]]
        page = self._companies[rows[shown]].with_columns(
            other_name=pl.when(named["name"] != named["id"], pl.Series(names[shown] != rows[shown])).then(
                named["name"]
            ),
            is_corrected=fits[shown] > Fit.WORDS,
            open_jobs=_open_jobs(),
        )
        return FoundEmployers(len(rows), msgspec.convert(page.to_dicts(), list[Employer]))

    def named_by(self, words: str, is_lenient: bool) -> list[Employer]:
        """For a search of jobs, those whose name its words are or begin. Leniently, any that fit."""
        found = self.find(EmployerQuery(q=words, page_size=_MOST_NAMED)).employers if words.strip() else []
        typed = words_of(words) if found else []
        return [
            each
            for each in found
            if is_lenient or any(words_of(name)[: len(typed)] == typed for name in (each.name, each.other_name or ""))
        ]

    def ids(self, typed: str) -> list[str]:
        """Of all that have the words in a name. If none has, of the likeliest."""
        rows, fits, _ = self._matches(typed)
        exact = rows[fits <= Fit.WORDS]
        return self._companies["id"].gather(exact if len(exact) else rows[self._order(rows, fits, "best", 1)]).to_list()

    def _repeats(
        self, rows: NDArray[np.intp], fits: NDArray[np.uint8], names: NDArray[np.intp], typed: str
    ) -> NDArray[np.bool_]:
        """Which have no open job, and the very record of one that fits better, as J.P. Morgan has JPMorgan Chase's."""
        records, repeats = self._shared_records[rows], np.zeros(len(rows), np.bool_)
        at = np.flatnonzero(records)
        named = self._names[names[at]]
        is_borrowed = (names[at] != rows[at]) & (named["name"] != named["id"]).to_numpy()
        at = at[np.lexsort((-self._sizes[rows[at]], is_borrowed, _RANKS[fits[at]]))]
        repeats[at] = (
            self._companies[rows[at]].select((_open_jobs() == 0) & (pl.col("id") != typed.lower())).to_series()
        )
        repeats[at[np.unique(records[at], return_index=True)[1]]] = False
        return repeats

    def _everyone(self) -> tuple[NDArray[np.intp], NDArray[np.uint8], NDArray[np.intp]]:
        rows = np.arange(len(self._companies))
        return rows, np.zeros(len(rows), np.uint8), rows

    def _matches(self, typed: str) -> tuple[NDArray[np.intp], NDArray[np.uint8], NDArray[np.intp]]:
        """The rows of the companies that fit, how well, and the position of the name by which each does."""
        words = words_of(typed)
        fits = self._finder.fits(words)
        # "Google LLC" must find the Google that only ever filed as an Inc.
        if (bare := basename(typed)) != typed and (shorter := words_of(bare)) != words:
            without_form = self._finder.fits(shorter)
            counts = (without_form == Fit.WHOLE) | (fits.min(initial=Fit.NONE) > Fit.WORDS)
            fits = np.where(counts, np.minimum(fits, without_form), fits)
        names = np.flatnonzero(fits < np.uint8(Fit.NONE))
        names = names[np.argsort(fits[names], kind="stable")]
        rows, firsts = np.unique(self._owners[names], return_index=True)
        names = names[firsts]
        best, sizes = fits[names], self._sizes[rows]
        kept = best <= Fit.WORDS
        if not kept.any() or len("".join(words)) >= _SHORTEST_DOUBTED:
            kept |= sizes >= _SLIP_RATIO * sizes[kept].max(initial=0)
        return rows[kept].astype(np.intp), best[kept], names[kept]

    def _order(self, rows: NDArray[np.intp], fits: NDArray[np.uint8], sort: str, count: int) -> NDArray[np.uint32]:
        """The first `count` positions in `rows`."""
        sizes = self._sizes[rows] * np.where(fits == Fit.BEGINNING, _BEGINNING_RATIO, 1)
        keys = pl.DataFrame({"rank": _RANKS[fits], "size": -sizes}).with_row_index()
        if sort != "best":
            first = pl.col("name").str.to_lowercase() if sort == "name" else -_open_jobs()
            keys = keys.with_columns(rank=self._companies.select(first).to_series().gather(rows))
        return keys.lazy().sort("rank", "size", "index").head(count).collect()["index"].to_numpy()


def _shared_records(ids: pl.Series, links: pl.DataFrame | None) -> NDArray[np.uint32]:
    """One number for all companies that count the same legal entities, and 0 for one that shares them with none."""
    if links is None:
        return np.zeros(len(ids), np.uint32)
    records = links.sort("legal_company_id").group_by("id").agg(record=pl.col("legal_company_id").str.join(" "))
    shared = records.filter(pl.col("record").is_duplicated()).with_columns(pl.col("record").rank("dense"))
    return ids.replace_strict(shared["id"], shared["record"], default=0, return_dtype=pl.UInt32).to_numpy()


def _open_jobs() -> pl.Expr:
    return pl.col("open_until").list.eval(pl.element() >= clock.now().date()).list.sum().cast(pl.Int64)
