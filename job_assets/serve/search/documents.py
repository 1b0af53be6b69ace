"""Turns the star into what the index holds."""

from datetime import date

import duckdb
import polars as pl
import pycountry

from job_assets.ingest.overrides import vocabularies_of
from job_assets.parsers.occupation.codes import built_in_occupations
from job_assets.parsers.pay.money import yearly_pay
from job_assets.parsers.requirements.languages import language_names
from job_assets.parsers.skills.skills import aliases
from job_assets.serve.search.names import City, Names, name_key
from job_assets.serve.search.results import Posting
from job_assets.serve.search.schema import SHORT_FACETS, WORLDWIDE, seconds_at
from job_assets.serve.search.words import INSERTIONS
from job_assets.warehouse.snapshot import Snapshot

_EPOCH = date(1970, 1, 1)
# Filings have slips of their own, so a word that few of them use is not trusted.
_SPONSOR_WORDS = """
    SELECT split_part(company_id, '-', 1)
    FROM company_sponsorship
    GROUP BY ALL
    HAVING sum(coalesce(filings, 0) + coalesce(green_card_filings, 0) + coalesce(approvals, 0)) >= 5
        OR bool_or(is_licensed)
"""


def for_the_index(documents: pl.DataFrame, names: Names) -> pl.Series:
    """As JSON, which tantivy reads in half the time that Python objects take to make and pass."""
    place = pl.element().struct.field
    city = pl.concat_str(place("city"), place("region"), place("country_code"), separator=", ", ignore_nulls=True)
    offers = {
        "relocation": pl.col("has_relocation_package"),
        "says_sponsors": pl.col("visa_sponsorship") == "yes",
        "has_sponsored": pl.col("has_sponsored"),
        "no_sponsorship": pl.col("visa_sponsorship") == "no",
    }
    lists = {
        "sponsored_country": pl.col("sponsored_countries"),
        "sponsored_city": pl.col("sponsored_cities").list.eval(city).list.unique(),
        "skill": pl.col("skills"),
        "country": pl.concat_list("countries", pl.when("is_worldwide").then(pl.lit(WORLDWIDE))),
        "region": pl.col("regions").list.eval(pl.element().str.to_lowercase()),
        "source": pl.col("sources"),
        "language": pl.col("languages"),
        "degree": pl.concat_list("min_degree"),
        "currency": pl.concat_list("currency_code"),
        "occupation": pl.concat_list("occupation_code", pl.col("occupation_code").str.head(2)),
        "city": pl.col("cities").list.eval(city).list.unique(),
        "provider": pl.col("providers"),
        "company": pl.concat_list("company_id"),
        "offers": pl.concat_list(pl.when(holds).then(pl.lit(name)) for name, holds in offers.items()),
        **{name: pl.concat_list(name) for name in ("workplace", "seniority", "employment_type")},
    }
    heading = [
        *("title", "company_name", "location", "workplace"),
        pl.col("cities").list.eval(place("city")).list.join(", "),
        pl.col("country_code").replace(names.labels["country"]),
        pl.col("skills").list.join(", "),
    ]
    own_pay = pl.when(pl.col("salary_is_estimate").ne_missing(True)).then(yearly_pay())
    fields = documents.select(
        "id",
        "opening_id",
        *(values.list.drop_nulls().alias(name) for name, values in lists.items()),
        *(lists[name].list.join(",").alias(f"{name}_set") for name in SHORT_FACETS),
        title=_with_signs(pl.col("title")),
        text=pl.concat_list(
            _with_signs(pl.col("description").fill_null("")),
            _with_signs(pl.concat_str(heading, separator=", ", ignore_nulls=True)),
        ),
        posting=pl.struct(Posting.__struct_fields__).struct.json_encode().cast(pl.Binary).bin.encode("base64"),
        published=(pl.col("published_at").dt.epoch("s") + seconds_at(_EPOCH)).fill_null(0),
        open_until=pl.coalesce("stand_in", _ordinal(pl.col("open_until"))),
        first_seen=_ordinal(pl.col("first_seen_on")),
        own_pay=own_pay.round().cast(pl.Int64, strict=False).fill_null(0),
        years=pl.col("min_years_experience").fill_null(0),
        pay=pl.col("offered_yearly_usd").fill_null(0),
        recency=pl.coalesce("published_at", "first_seen_on").dt.epoch("d").clip(0).fill_null(0),
    )
    return fields.to_struct().struct.json_encode()


def _ordinal(day: pl.Expr) -> pl.Expr:
    return (day.dt.epoch("d") + _EPOCH.toordinal()).fill_null(0)


def _with_signs(text: pl.Expr) -> pl.Expr:
    for pattern, template in INSERTIONS:
        text = text.str.replace_all(pattern, template.format("${1}", "${2}"))
    return text


def names_in(snapshot: Snapshot, connection: duckdb.DuckDBPyConnection) -> Names:
    rarest_first = connection.execute("""
        SELECT city, region, country_code, latitude, longitude
        FROM locations
        WHERE city IS NOT NULL AND latitude IS NOT NULL
        ORDER BY uses, city, region
    """).fetchall()
    cities = [City(*row) for row in rarest_first]
    spellings = aliases(vocabularies_of(snapshot.lake.home))
    labels = {
        "skill": dict(connection.execute("SELECT tag, name FROM tags").fetchall()),
        "provider": dict(connection.execute("SELECT id, name FROM providers").fetchall()),
        "occupation": dict(built_in_occupations().rows()),
        "language": language_names(),
        "country": {each.alpha_2: getattr(each, "common_name", each.name) for each in pycountry.countries},
        "city": {c.key: f"{c.name}, {c.region if c.country_code == 'US' else c.country_code}" for c in cities},
    }
    return Names(
        labels,
        # Where two spellings give the same words, the one that is just those words wins.
        {name_key(name): spellings[name] for name in sorted(spellings, key=lambda name: name_key(name) == name)},
        {
            name_key(name): i
            for i, city in enumerate(cities)
            for name in (city.name, city.key, labels["city"][city.key])
        },
        cities,
        frozenset(word for (word,) in connection.execute(_SPONSOR_WORDS).fetchall()),
    )
