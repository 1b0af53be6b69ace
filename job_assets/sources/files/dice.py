"""Dice postings, as PromptCloud published them in two layouts."""

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.dates import DateOrder


def _from_kaggle(fields: pl.DataFrame) -> pl.DataFrame:
    # "Telecommuting available|Travel not required"
    return fields.with_columns(pl.col("workplace").str.extract(r"^([^|]*)"), country_hint=pl.lit("US"))


def _from_data_world(fields: pl.DataFrame) -> pl.DataFrame:
    return fields.with_columns(
        pl.col("tags").str.replace_all(" - ", ", ", literal=True),
        # The query holds the crawl's search terms and position, which differ between sightings of one posting.
        remote_id_on_provider=pl.col("remote_url").str.extract(r"^([^?#]+)"),
    )


DICE = Source(
    "dice",
    "US technology postings from dice.com.",
    POSTINGS,
    (
        Layout(
            "Kaggle sample",
            {
                "remote_id_on_provider": "uniq_id",
                "remote_url": "advertiserurl",
                "title": "jobtitle",
                "description": "jobdescription",
                "company_name": "company",
                "location": "joblocation_address",
                "employment_type": "employmenttype_jobstatus",
                "workplace": "shift",
                "tags": "skills",
                "published_text": "postdate",
            },
            signature=("uniq_id", "jobtitle", "joblocation_address", "skills"),
            # `jobid` names the advertiser, and repeats across postings.
            ignored=("jobid", "site_name"),
            convert=_from_kaggle,
            year=2016,
        ),
        Layout(
            "data.world",
            {
                "remote_url": "page_url",
                "title": "job_title",
                "description": "job_description",
                "company_name": "organization",
                "location": "location",
                "country_hint": "country_code",
                "employment_type": "job_type",
                "tags": "sector",
                "salary_text": "salary",
                "published_at": "date_added",
            },
            signature=("page_url", "job_title", "organization", "job_board"),
            ignored=("phone_number",),
            convert=_from_data_world,
            date_order=DateOrder.MONTH_FIRST,
            year=2016,
        ),
    ),
    provider=Provider("dice_com", "Dice", "https://www.dice.com"),
)
