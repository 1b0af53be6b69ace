"""A posting's places, where a column of its own says which country it is in."""

import polars as pl

from job_assets.parsers.distinct import map_distinct
from job_assets.parsers.place.countries import country_code, country_name
from job_assets.parsers.place.location import place_columns
from job_assets.parsers.vocabulary import Vocabularies


def settled_places(frame: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """As `place_columns`. Unlike a hint, `country` holds even where the place is unknown or better known elsewhere."""
    given = frame.select("location", "country_hint")
    if frame["country"].null_count() == frame.height:
        return place_columns(given, vocabularies)

    def read(text: str | None) -> tuple[str | None, str | None]:
        code = country_code(text, vocabularies) if text else None
        return code, code and country_name(code)

    codes, names = map_distinct(frame.select("country"), read, {"code": pl.String, "name": pl.String})
    given = given.with_columns(country_hint=pl.coalesce(codes, "country_hint"))
    location = pl.col("location")
    # A text that names its own country or state, as "Toronto, ON" does, is not overruled.
    for text, may_overrule in (
        (pl.concat_str(location, names, separator=", ", ignore_nulls=True), False),
        (pl.lit(names), True),
    ):
        found = place_columns(given, vocabularies)["country_code"]
        is_whole = frame["location"].str.contains(",", literal=True).fill_null(False)
        is_elsewhere = (found != codes) & ~(is_whole & may_overrule)
        is_unsettled = codes.is_not_null() & is_elsewhere.fill_null(True)
        given = given.with_columns(location=pl.when(is_unsettled).then(text).otherwise(location))
    return place_columns(given, vocabularies)
