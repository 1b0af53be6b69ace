"""Any table of postings that no other source claims. `ingest/mapping/` works out what its columns mean."""

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.postings import POSTINGS

CUSTOM = Source(
    "custom",
    "Any other table of postings, read by what its columns mean. These names always work.",
    POSTINGS,
    (
        # It reads the inputs that raw holds without a mapping, whose postings keep their ids that way.
        Layout(
            "own table",
            {
                "remote_id_on_provider": ("id", "job_id"),
                "title": ("title", "job_title"),
                "company_name": ("company.name", "company", "company_name", "employer"),
                "location": ("location.name", "location"),
                "description": "description",
                "salary_text": "salary",
                "salary": ("min_salary", "salary_min"),
                "salary_max": ("max_salary", "salary_max"),
                "currency_code": ("currency", "currency_code"),
                "salary_frequency": ("pay_period", "salary_frequency"),
                "tags": ("tags", "skills"),
                "remote_url": "url",
                "published_at": "published_at",
                "expires_at": "expires_at",
                "employment_type": "employment_type",
                "workplace": "workplace",
            },
            signature=("title",),
            hints=("company_name", "location", "description", "salary_text", "tags"),
        ),
    ),
    provider=Provider("custom", "Your own table"),
    lists_open_jobs=True,
)
