"""Writes the title model, and the crosswalk from other classifications' codes.

A first model learns from English titles with SOC codes. It then places each filed title within its major group, and
each of ESCO's occupations within its ISCO group, which gives codes to ESCO's labels in every language. The final model
learns from all of them.
"""

import numpy as np
import polars as pl

from benchmarks.accuracy.occupation import HELD_OUT_FOLD, read_filings
from job_assets.parsers.occupation.codes import built_in_occupations, current_code
from job_assets.parsers.occupation.model import WEIGHTS_FILE, Matrix, Model, outputs
from job_assets.parsers.occupation.titles import RANKS, title_features
from job_assets.parsers.titles.words import BREAK
from job_assets.parsers.vocabulary import VOCABULARY_FILES
from scripts.occupations.fitting import fit
from scripts.occupations.reference import esco, isco_codes, jobs, keyed, onet, table
from scripts.occupations.written import variations, written_examples

# How much one title counts, by where it comes from.
_REPORTED, _ALTERNATE, _FILED, _ESCO_ENGLISH, _ESCO_OTHER = 1.5, 0.6, 0.25, 0.15, 0.6
_ONE_WORD = 3
_OTHER_LANGUAGES = ("de", "sv", "fr", "nl", "es")
# Titles about these are few in O*NET's lists for the jobs that they stand for, and its factory titles are many.
_USUAL_JOBS_PER_TITLE = 2000
_OUTSIDE_ISCO_GROUP = 0.02
# Longer alternative labels are descriptions, which no ad uses as its title.
_MOST_ESCO_WORDS = 3
_TITLE, _KEY, _WEIGHT = pl.col("title"), pl.col("key"), pl.col("weight")


def _onet_examples() -> pl.DataFrame:
    """A title that several occupations list is shared among them by their size."""
    alternates = onet("Alternate Titles.txt.gz")
    names = pl.concat([onet("Occupation Data.txt").select("code", title="Title"), built_in_occupations()])
    listed = [
        (names.with_columns(_TITLE.str.replace(r", (All Other|Except .*)", "")), _REPORTED),
        (onet("Sample of Reported Titles.txt").rename({"Reported Job Title": "title"}), _REPORTED),
        (alternates.rename({"Alternate Title": "title"}), _ALTERNATE),
    ]
    titles = pl.concat(frame.select("title", "code", weight=weight) for frame, weight in listed)
    # "Registered Nurse (RN)" is two titles.
    forms = pl.concat_list(_TITLE.str.replace(r" \(.*\)", ""), _TITLE.str.extract(r"\((.*)\)$"))
    size = pl.col("jobs")
    return (
        keyed(titles.with_columns(title=forms).explode("title"), "code", "weight")
        .group_by("key", "code", maintain_order=True)
        .agg(_WEIGHT.max())
        .join(jobs(), on="code", maintain_order="left")
        .with_columns(
            _WEIGHT * (size / pl.len().over("code") / _USUAL_JOBS_PER_TITLE).pow(0.4).clip(0.15, 1.5),
            share=_WEIGHT**2 * size.sqrt(),
        )
        .select("key", "code", weight=_WEIGHT.max().over("key") * pl.col("share") / pl.col("share").sum().over("key"))
    )


def _chances(model: Model, keys: pl.Series) -> Matrix:
    odds = model.odds(model.terms(model.known(title_features(model.read(keys)))), len(keys))
    chances: Matrix = odds / odds.sum(axis=1, keepdims=True)
    return chances


def _filed_examples(model: Model) -> pl.DataFrame:
    """Filings give only the major group, as their detailed codes are old and chosen with the wage in mind.

    Each employer has one say on a title. The benchmark's held-out employers have none.
    """
    filings = read_filings().filter(pl.col("fold") != HELD_OUT_FOLD)
    filings = filings.with_columns(title="job_title", group=current_code(filings["occupation_code"]).str.head(2))
    votes = keyed(filings, "group", "employer").unique().group_by("key", "group").len().sort("key", "group")
    codes = outputs()[0]
    in_group = votes["group"].cast(pl.Int8).to_numpy()[:, None] == codes.str.head(2).cast(pl.Int8).to_numpy()
    return votes.select(
        "key",
        code=codes.gather((_chances(model, votes["key"]) * in_group).argmax(axis=1)),
        weight=_FILED * pl.col("len") / pl.col("len").sum().over("key").pow(0.7),
    )


def _first_to_list(*sources: pl.DataFrame) -> pl.DataFrame:
    """A title takes its codes from the first source that has it."""
    ranked = pl.concat(source.with_columns(rank=rank) for rank, source in enumerate(sources))
    known = ranked.join(built_in_occupations(), on="code", how="semi", maintain_order="left")
    return known.filter(pl.col("rank") == pl.col("rank").min().over("key")).drop("rank")


def _roles(keys: pl.Series) -> list[str]:
    """The words that mostly end a title, if they are in one at all."""
    words = keys.unique().to_frame().filter(~_KEY.str.contains(BREAK, literal=True)).select(word=_KEY.str.split(" "))
    word = pl.col("word")
    uses = words.with_columns(last=word.list.last()).explode("word").group_by("word")
    counts = uses.agg(uses=pl.len(), ends=(word == pl.col("last")).sum())
    is_agent_noun = word.str.contains("(?:er|or|ist|ian|ant|man|ess)$")
    roles = counts.filter(
        pl.col("ends") >= 0.5 * pl.col("uses"), pl.col("ends") >= pl.when(is_agent_noun).then(2).otherwise(5)
    )
    return sorted({*roles["word"], *RANKS, "rn", "vp", "president", "executive", "nurse", "tech"})


def _foreign_roles(examples: pl.DataFrame) -> list[str]:
    """The words that are a whole title and that the English lists do not use."""
    english_words = pl.concat([_onet_examples()["key"], keyed(esco("en"))["key"]]).str.split(" ").explode()
    names = examples.filter(_KEY.str.contains(r"^[a-z]{4,}$"), ~_KEY.is_in(english_words.implode()))
    return names["key"].unique().sort().to_list()


def _esco_codes(model: Model) -> pl.DataFrame:
    """`concept, isco, code`: the code that an occupation's English labels point to, best within its ISCO group."""
    codes, allowed = outputs()[0], isco_codes()
    labels = keyed(esco("en"), "concept", "isco", "is_preferred")
    found = []
    for batch in labels.with_columns(batch=pl.col("concept").rank("dense") // 100).partition_by("batch"):
        chances = _chances(model, batch["key"])
        for concept, isco, rows, is_preferred in (
            batch.with_row_index().group_by("concept", "isco").agg("index", "is_preferred").rows()
        ):
            votes = np.average(chances[rows], axis=0, weights=np.where(is_preferred, 1 + len(rows) / 2, 1))
            in_group = codes.is_in(allowed.filter(pl.lit(isco).str.starts_with(pl.col("isco")))["code"].implode())
            best = (votes * np.where(in_group.to_numpy(), 1, _OUTSIDE_ISCO_GROUP)).argmax()
            found.append((concept, isco, codes[int(best)]))
    return pl.DataFrame(sorted(found), ["concept", "isco", "code"], orient="row")


def _isco_shares(concepts: pl.DataFrame) -> pl.DataFrame:
    """`isco, code, share`, by each code's size and by how many of the group's ESCO occupations it took."""
    allowed = isco_codes().with_columns(votes=1 / pl.len().over("code") ** 2)
    taken = concepts.group_by("isco", "code").agg(votes=pl.len().sqrt()).sort("isco", "code")
    return (
        pl.concat([allowed, taken.join(allowed, on=["isco", "code"], how="anti").with_columns(pl.col("votes") / 5)])
        .vstack(taken.join(allowed, on=["isco", "code"], how="semi"))
        .group_by("isco", "code")
        .agg(pl.col("votes").sum())
        .join(jobs(), on="code")
        .sort("isco", "code")
        .select("isco", "code", share=pl.col("votes") * pl.col("jobs").sqrt())
        .with_columns(pl.col("share") / pl.col("share").sum().over("isco"))
    )


def _write_crosswalk(shares: pl.DataFrame) -> None:
    """A Swedish code is spread over its ISCO groups as its titles are."""
    swedish = table("esco/ssyk2012_titles_sv.csv").group_by("ssyk2012", isco="isco08").len().sort("ssyk2012", "isco")
    share = pl.col("share")
    named = pl.concat(
        [
            shares.select("code", share, source_occupation=pl.format("ISCO {}", "isco")),
            swedish.join(shares, on="isco", maintain_order="left").select(
                "code", share * pl.col("len"), source_occupation=pl.format("SSYK {}", "ssyk2012")
            ),
        ]
    )
    (
        named.group_by("source_occupation", "code")
        .agg(share.sum())
        .with_columns(percent=(100 * share / share.sum().over("source_occupation")).round().cast(pl.Int64))
        .filter(pl.col("percent") > 0)
        .sort("source_occupation", "code")
        .group_by("source_occupation", maintain_order=True)
        .agg(shares=pl.format("{}:{}", "code", "percent").str.join(" "))
        .write_csv(VOCABULARY_FILES["occupation_crosswalk"])
    )


def _esco_examples(concepts: pl.DataFrame, languages: tuple[str, ...], weight: float) -> pl.DataFrame:
    labels = pl.concat(map(esco, languages)).join(concepts, on="concept").join(jobs(), on="code")
    labels = labels.filter(pl.col("is_preferred") | (_TITLE.str.count_matches(" ") < _MOST_ESCO_WORDS))
    votes = pl.when("is_preferred").then(3).otherwise(1) * pl.col("jobs").sqrt()
    return (
        keyed(labels.with_columns(votes=votes), "code", "votes")
        .sort("key", "code", "votes")
        .select("key", "code", weight=weight * pl.col("votes") / pl.col("votes").sum().over("key"))
    )


def _swedish_examples(shares: pl.DataFrame) -> pl.DataFrame:
    """These titles have only an ISCO group, so each is shared among the group's likeliest codes."""
    likeliest = shares.filter(pl.col("share") >= pl.col("share").max().over("isco") / 2)
    titles = keyed(table("esco/ssyk2012_titles_sv.csv").rename({"isco08": "isco"}), "isco")
    return titles.join(likeliest, on="isco", maintain_order="left").select(
        "key", "code", weight=_ESCO_OTHER * pl.col("share") ** 2 / (pl.col("share") ** 2).sum().over("key")
    )


def main() -> None:
    written = written_examples()
    listed = _first_to_list(written.select("key", "code", "weight"), _onet_examples())
    roles = _roles(listed["key"])
    english = _first_to_list(listed, variations(written))
    first = Model.of(fit(english, roles))
    concepts = _esco_codes(first)
    filed, shares = _filed_examples(first), _isco_shares(concepts)
    _write_crosswalk(shares)
    examples = _first_to_list(
        english,
        filed,
        _esco_examples(concepts, ("en",), _ESCO_ENGLISH),
        _esco_examples(concepts, _OTHER_LANGUAGES, _ESCO_OTHER),
        _swedish_examples(shares),
    )
    # A title of one word has few features, and is what longer titles and compounds fall back on.
    is_one_word = ~_KEY.str.contains(" ", literal=True)
    examples = examples.with_columns(pl.when(is_one_word).then(_WEIGHT * _ONE_WORD).otherwise(_WEIGHT))
    roles += _foreign_roles(examples.join(filed, on="key", how="anti"))
    fit(examples, roles).write_parquet(WEIGHTS_FILE, compression_level=19, statistics=False)


if __name__ == "__main__":
    main()
