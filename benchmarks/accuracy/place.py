"""Places read from real and model-written location texts. `docs/parsing/place.md` says how they were labelled."""

import polars as pl

from benchmarks.accuracy import LABELS, Score
from job_assets.parsers.place.location import explain
from job_assets.parsers.place.names import name_key


def is_right(text: str, label: str) -> bool:
    """Whether the text gives exactly the labelled `city/country` pairs, accents and punctuation aside."""
    expected = {(name_key(city), country) for city, country in (pair.split("/") for pair in label.split(";") if pair)}
    return expected == {(name_key(place["city"] or ""), place["country_code"]) for place in explain(text)["places"]}


def judged_texts(file: str, part: str) -> pl.DataFrame:
    texts = pl.read_csv(LABELS / file, infer_schema=False).filter(part=part).fill_null("")
    return texts.with_columns(
        is_right=pl.Series(is_right(text, label) for text, label in texts.select("input", "places").rows()),
        found_workplace=pl.Series(explain(text)["workplace"] or "" for text in texts["input"]),
    )


def scores() -> list[Score]:
    real, written = (judged_texts(file, "held_out") for file in ("place.csv", "place_written.csv"))
    return [
        Score("Place", measure, sum(hits) / len(hits), target, len(hits))
        for measure, hits, target in [
            ("every city and country right", real["is_right"], 0.96),
            ("model-written, worldwide: every city and country right", written["is_right"], 0.96),
            ("model-written, worldwide: workplace", written["workplace"] == written["found_workplace"], None),
        ]
    ]
