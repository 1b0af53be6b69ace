"""LinkedIn postings: the 2019 search results, and the 2023-24 data set."""

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.postings import POSTINGS

_US = pl.lit("US").alias("country_hint")

LINKEDIN = Source(
    "linkedin",
    "Postings from linkedin.com.",
    POSTINGS,
    (
        Layout(
            "2019 search results",
            {
                "title": "Job_Title",
                "company_name": "Company",
                "location": "Location",
                "description": "Description",
                "fetched_at": "date_data_created",
            },
            signature=("Job_Title", "Company", "Number_of_Applicants"),
            ignored=("Length_of_Description", "Senior", "Junior", "Senior_Junior_or_not", "num_applicants", "State"),
            convert=lambda fields: fields.with_columns(_US),
            year=2019,
        ),
        Layout(
            "2023-24 postings",
            {
                "remote_id_on_provider": "job_id",
                "remote_url": "job_posting_url",
                "title": "title",
                "description": "description",
                "company_name": "company_name",
                "location": "location",
                "workplace": "remote_allowed",
                "employment_type": ("formatted_work_type", "work_type"),
                "seniority": "formatted_experience_level",
                "salary": ("min_salary", "med_salary"),
                "salary_max": "max_salary",
                "currency_code": "currency",
                "salary_frequency": "pay_period",
                "published_at": ("original_listed_time", "listed_time"),
                "updated_at": "listed_time",
                "expires_at": "expiry",
                "closed_at": "closed_time",
                "skills": "skills_desc",
                # Any one of these tells the data set from a user's own table with a `job_id`.
                "mark": (
                    "formatted_work_type",
                    "listed_time",
                    "original_listed_time",
                    "job_posting_url",
                    "formatted_experience_level",
                    "med_salary",
                    "remote_allowed",
                ),
            },
            signature=("job_id", "title", "mark"),
            ignored=(
                *("company_id", "views", "applies", "application_url", "application_type", "posting_domain"),
                *("sponsored", "compensation_type", "normalized_salary", "zip_code", "fips", "scraped"),
            ),
            convert=lambda fields: fields.with_columns(
                _US,
                # `skills_desc` is prose, not a list of tags.
                pl.concat_str("description", "skills", separator="\n\n", ignore_nulls=True),
                workplace=pl.when(pl.col("workplace").str.contains("(?i)^(1|true)")).then(pl.lit("remote")),
            ),
            year=2024,
        ),
    ),
    provider=Provider("linkedin", "LinkedIn", "https://www.linkedin.com"),
)
