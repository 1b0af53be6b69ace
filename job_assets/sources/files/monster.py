"""Monster postings, as PromptCloud published them."""

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.dates import DateOrder

_CITY_AND_STATE = r"^[^,]{2,40}, ?[A-Z]{2}\b[ ,\d-]*$"
_CAREER_LEVEL = r"(?i)^(entry level|experienced \(|manager \(|student|(senior )?executive \()"


def _convert(fields: pl.DataFrame) -> pl.DataFrame:
    location, industry, category = pl.col("location"), pl.col("sector"), pl.col("category")
    is_swapped = industry.str.contains(_CITY_AND_STATE) & ~location.str.contains(_CITY_AND_STATE).fill_null(False)
    is_level = category.str.contains(_CAREER_LEVEL).fill_null(False)
    fields = fields.with_columns(
        pl.col("title").str.replace(r"(?s) Job in .*$", ""),
        location=pl.when(is_swapped).then(industry).otherwise(location),
        sector=pl.when(is_swapped).then(location).otherwise(industry),
        seniority=pl.when(is_level).then(category),
        category=pl.when(~is_level).then(category),
    )
    return fields.with_columns(
        # Where the crawl went wrong, the title is the site's name or its script, and the place is the job's text.
        pl.when(~pl.col("title").str.contains(r"^Monster$|function ?\(|\{ ?[a-z-]+ ?:")).then("title"),
        pl.when(location.str.len_chars() <= 100).then(location),
        pl.when(industry.str.len_chars() <= 200).then(industry),
    )


MONSTER = Source(
    "monster",
    "US postings from monster.com. They name no dependable employer.",
    POSTINGS,
    (
        Layout(
            "Kaggle sample",
            {
                "remote_id_on_provider": "uniq_id",
                "remote_url": "page_url",
                "title": "job_title",
                "description": "job_description",
                "sector": "organization",
                "category": "sector",
                "location": "location",
                "country_hint": "country_code",
                "employment_type": "job_type",
                "salary_text": "salary",
                "published_at": "date_added",
            },
            signature=("uniq_id", "job_title", "organization", "page_url"),
            ignored=("country", "has_expired", "job_board"),
            convert=_convert,
            date_order=DateOrder.MONTH_FIRST,
            year=2016,
        ),
    ),
    provider=Provider("monster", "Monster", "https://www.monster.com"),
)
