"""Places read from real location texts. `docs/parsing/place.md` says how they were labelled."""

import polars as pl

from benchmarks.accuracy import LABELS, Score
from job_assets.parsers.place.location import explain
from job_assets.parsers.place.names import name_key


def is_right(text: str, label: str) -> bool:
    """Whether the text gives exactly the labelled `city/country` pairs, accents and punctuation aside."""
    expected = {(name_key(city), country) for city, country in (pair.split("/") for pair in label.split(";") if pair)}
    return expected == {(name_key(place["city"] or ""), place["country_code"]) for place in explain(text)["places"]}


def scores() -> list[Score]:
    texts = pl.read_csv(LABELS / "place.csv", infer_schema=False).filter(part="held_out").fill_null("")
    hits = [is_right(text, label) for text, label in texts.select("input", "places").rows()]
    return [Score("Place", "every city and country right", sum(hits) / len(hits), 0.96, len(hits))]
