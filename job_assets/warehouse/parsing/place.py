"""Where a job is done. Its places and its workplace bear on each other, so they are one step."""

import polars as pl

from job_assets.ingest.settled_places import settled_places
from job_assets.parsers.place.posting_places import posting_place_columns
from job_assets.parsers.workplace.workplace import workplace_column
from job_assets.warehouse.parsing import Postings
from job_assets.warehouse.parsing._parts import statements


def columns(postings: Postings) -> pl.DataFrame:
    places = settled_places(postings.rows, postings.vocabularies).rename({"workplace": "location_workplace"})
    rows = postings.rows.with_columns(*places, pl.coalesce("location", "country"))
    rows = rows.with_columns(workplace=workplace_column(rows, postings.shared(statements)))
    return posting_place_columns(rows, postings.vocabularies).with_columns(*rows.select("location", "workplace"))
