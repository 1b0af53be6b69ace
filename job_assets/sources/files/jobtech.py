"""Historical ads of the Swedish Public Employment Service, published by JobTech under CC0."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

from job_assets.ingest.declaration import Layout, Provider, Source
from job_assets.ingest.downloads.declaration import Download, Remote
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record, under
from job_assets.parsers.place.municipalities import municipality_names

if TYPE_CHECKING:
    from job_assets.ingest.downloads.site import Site

PROVIDER = Provider("jobtechdevse", "Arbetsförmedlingen (JobTech)", "https://jobtechdev.se")


def _with_place(fields: pl.DataFrame) -> pl.DataFrame:
    """The municipality code is the dependable place. The town is often empty, or the employer's postal address."""
    country = pl.col("country").replace({"Sverige": None, "SVERIGE": None, "SE": None})
    town = pl.when(pl.col("town").str.contains(r"\pL")).then("town")
    municipality = pl.lit(municipality_names(fields["municipality_code"]))
    in_sweden = pl.concat_str(pl.coalesce(municipality, town), pl.lit("Sweden"), separator=", ", ignore_nulls=True)
    abroad = pl.concat_str(town, country, separator=", ", ignore_nulls=True)
    is_abroad = country.is_not_null() & municipality.is_null()
    return fields.with_columns(location=pl.when(is_abroad).then(abroad).otherwise(in_sweden), country_hint=pl.lit("SE"))


def _with_place_and_occupation(fields: pl.DataFrame) -> pl.DataFrame:
    return _with_place(fields).with_columns(source_occupation="SSYK " + pl.col("ssyk_code").str.zfill(4))


def _hits(document: Document) -> list[Record] | None:
    return under(document.json, "hits")


CURRENT_LAYOUT = Layout(
    "current",
    {
        # The archive's `id` is a hash. `original_id` is the ad's number, which the live services call `id`.
        "remote_id_on_provider": ("original_id", "id"),
        "remote_url": "webpage_url",
        "title": "headline",
        "description": "description.text",
        "company_name": ("employer.name", "employer.workplace"),
        "company_url": "employer.url",
        "municipality_code": "workplace_address.municipality_code",
        "town": ("workplace_address.city", "workplace_address.municipality", "workplace_address.region"),
        "country": "workplace_address.country",
        "workplace": "workplace_model.label",
        "employment_type": "working_hours_type.label",
        "category": "occupation.label",
        "ssyk_code": "occupation_group.legacy_ams_taxonomy_id",
        "positions": "number_of_vacancies",
        "tags": "must_have.skills.label",
        "salary_text": "salary_description",
        "published_at": "publication_date",
        "updated_at": "timestamp",
        "expires_at": ("application_deadline", "last_publication_date"),
        "closed_at": "removed_date",
    },
    signature=("headline", "employer"),
    ignored=(
        *("relevance", "external_id", "logo_url", "employment_type", "salary_type", "duration", "scope_of_work"),
        *("access*", "application_*", "experience_required", "driving_license*", "occupation_field", "nice_to_have"),
        *("removed", "source_type", "workplace_addresses", "label"),
    ),
    unwrap=_hits,
    convert=_with_place_and_occupation,
    zone="Europe/Stockholm",
)


_LISTING = "https://data.jobtechdev.se/annonser/historiska/"


def _find(site: "Site") -> Iterator[Remote]:
    """The running year comes by quarter, and the quarters are not needed once the year has a file."""
    found = (re.search(r".*/(20\d\d)(?:-Q([1-4]))?\.jsonl\.zip$", url) for url in site.links(_LISTING))
    files = [file for file in found if file]
    whole_years = {file[1] for file in files if not file[2]}
    for file in files:
        if not (file[2] and file[1] in whole_years):
            yield Remote(file[0], int(file[1]), ends_year=file[2] in (None, "4"))


JOBTECH = Source(
    "jobtech",
    "Historical ads of the Swedish Public Employment Service: yearly dumps and saved API answers.",
    POSTINGS,
    (
        Layout(
            "2006-2017",
            {
                "remote_id_on_provider": "PLATSNUMMER",
                "title": "PLATSRUBRIK",
                "description": "PLATSBESKRIVNING",
                "company_name": "AG_NAMN",
                "company_url": "HEMSIDA",
                "municipality_code": "KOMMUN_KOD",
                "town": "POSTORT",
                "country": "ADRESSLAND",
                "employment_type": "ARBETSTID",
                "positions": "ANTAL_AKT_PLATSER",
                "published_at": "FORSTA_PUBLICERINGSDATUM",
                "expires_at": "SISTA_ANSOK_PUBLDATUM",
            },
            signature=("PLATSRUBRIK", "AG_NAMN"),
            ignored=("YRKE_ID", "VARAKTIGHET", "ARBETSDRIFT", "BESKR_ARBETSDRIFT", "TILLTRADE", "ORGNR", "POSTNR"),
            convert=_with_place,
            zone="Europe/Stockholm",
            year=2017,
        ),
        CURRENT_LAYOUT,
    ),
    provider=PROVIDER,
    download=Download(_find, "https://data.jobtechdev.se", _LISTING, "CC0", "0.5 to 1.3 GB a year"),
)
