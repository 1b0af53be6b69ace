"""Matches the brands on job boards with the legal entities in filings and registers, by their names alone."""

import polars as pl

from job_assets.parsers.company.company import USCIS_CUT_LENGTHS, company_columns
from job_assets.parsers.employer.evidence import DOUBTFUL
from job_assets.parsers.employer.families import A_MARKET, LEAST_RECORDS_OF_A_TRADE, family_pairs
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

_KINDS = ("structure", "business", "trade", "local", "common", "shared")
_MOST_EXTRA_WORDS = 5
_SHORTEST_DISTINCT_NAME = 4
# More entities than this under one trading name are franchisees, and none of them speaks for the brand.
_MOST_NAMESAKES = 3
# The entities that a stem links to must hold this share of the records of all whose names start with it.
_LEAST_SHARE = 0.7
# A stem that anyone might choose also needs entities so large that the brand can hardly be another.
_LARGE_RECORDS = 25
# The Department of Labor cuts names off at 50 characters.
_CUT_LENGTHS = [*USCIS_CUT_LENGTHS, 49, 50]
_CUT_LETTERS = 22
_LEAST_CERTAIN = 0.8
_LISTED = "listed in employer_links"
_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ø": "oe", "å": "aa"}

_BRAND, _ENTITY, _STEM = pl.col("company_id"), pl.col("legal_company_id"), pl.col("stem")


def link_employers(brands: pl.DataFrame, entities: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`company_id, legal_company_id, score, evidence, name_signs, is_certain`, with the best evidence for each pair.

    `brands` has `company_id, name`; `entities` adds `trading_name, records`. A score ranks kinds of evidence and is
    no probability. A pair that scores `DOUBTFUL` is only a candidate, and `name_signs` says how much its names count.
    Where a pair `is_certain`, nothing else that is known of the two could undo it.
    """
    brand_names = brands.select(pl.col("company_id", "name").cast(pl.String)).drop_nulls("company_id")
    brands = brand_names.select(_BRAND).unique()
    entities = entities.select(
        pl.col("name", "trading_name").cast(pl.String),
        pl.col("records").cast(pl.Int64).fill_null(1),
        legal_company_id=_BRAND.cast(pl.String),
    ).drop_nulls("legal_company_id")
    records = entities.group_by("legal_company_id").agg(pl.col("records").sum())
    words = (
        vocabularies.rows("employer_words").with_columns(pl.col("word").str.to_lowercase()).unique("word", keep="last")
    )
    kinds = {kind: words.filter(kind=kind)["word"].to_list() for kind in _KINDS}
    listed = listed_links(vocabularies).drop("brand")
    forced = listed.filter("is_linked").join(brands, on="company_id").join(records, on="legal_company_id")
    links = pl.concat(
        [
            _scored(brands.join(records, left_on=_BRAND, right_on=_ENTITY, coalesce=False), 1.0, pl.lit("same name")),
            _scored(forced, 1.0, pl.lit(_LISTED)),
            _respelled_links(brand_names, records, vocabularies),
            _cut_links(brand_names, entities),
            _trading_links(brands, entities, kinds, vocabularies),
            _stem_links(brands, records, kinds),
        ]
    )
    pair, forbidden = ["company_id", "legal_company_id"], listed.filter(~pl.col("is_linked"))
    family = family_pairs(brands, records, links.join(forbidden, on=pair, how="anti"), kinds)
    evidence = pl.format('the brand\'s own name, then "{}"', "extra")
    is_own_name = (pl.col("score") > _LEAST_CERTAIN) & _is_particular(kinds) & ~_STEM.is_in(kinds["shared"])
    return (
        pl.concat([links, _scored(family.filter("is_family"), 0.7, evidence), _scored(family, DOUBTFUL, evidence)])
        .join(forbidden, on=pair, how="anti")
        .sort(*pair, "score", "evidence", descending=[False, False, True, True])
        .unique(pair, keep="first", maintain_order=True)
        .join(family.select(*pair, "name_signs"), on=pair, how="left", maintain_order="left")
        .with_columns(stem=_BRAND)
        .with_columns(is_certain=is_own_name | (pl.col("evidence") == _LISTED))
        .drop("stem")
    )


def _scored(pairs: pl.DataFrame, score: float, evidence: pl.Expr) -> pl.DataFrame:
    return pairs.with_columns(score=pl.lit(score), evidence=evidence).select(_BRAND, _ENTITY, "score", "evidence")


def listed_links(vocabularies: Vocabularies) -> pl.DataFrame:
    rows = vocabularies.rows("employer_links")
    verdicts = rows["linked"].fill_null("yes").str.strip_chars().str.to_lowercase()
    if unreadable := sorted(set(verdicts) - {"yes", "no"}):
        raise ValueError(
            f"employer_links: `linked` is {unreadable[0]!r}. Write yes to force a link or no to forbid it."
        )
    return pl.DataFrame(
        {
            "brand": rows["brand"],
            "company_id": company_columns(rows["brand"], vocabularies)["company_id"],
            "legal_company_id": company_columns(rows["legal_name"], vocabularies)["company_id"],
            "is_linked": verdicts == "yes",
        }
    ).unique(["company_id", "legal_company_id"], keep="last")


def _letters(company_id: pl.Expr) -> pl.Expr:
    return company_id.str.replace_all("-", "", literal=True).alias("letters")


def _respelled_links(brands: pl.DataFrame, records: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    def same_letters(names: pl.DataFrame, spelling: pl.Expr, evidence: str) -> pl.DataFrame:
        pairs = names.with_columns(_letters(spelling)).join(records.with_columns(_letters(_ENTITY)), on="letters")
        long_enough = pl.col("letters").str.len_chars() > _SHORTEST_DISTINCT_NAME
        return _scored(pairs.filter(long_enough), 0.98, pl.lit(evidence))

    with_umlauts = brands.filter(pl.col("name").str.contains_any(list(_UMLAUTS)))
    spelled_out = company_columns(with_umlauts["name"].str.replace_many(_UMLAUTS), vocabularies)["company_id"]
    return pl.concat(
        [
            same_letters(brands, _BRAND, "same name but for spacing"),
            same_letters(with_umlauts.with_columns(stem=spelled_out), _STEM, "same name with its umlauts spelled out"),
        ]
    )


def _cut_links(brands: pl.DataFrame, entities: pl.DataFrame) -> pl.DataFrame:
    def long_names(names: pl.DataFrame, company_id: pl.Expr) -> pl.DataFrame:
        return (
            names.select(company_id, _letters(company_id), is_cut=pl.col("name").str.len_chars().is_in(_CUT_LENGTHS))
            .filter(pl.col("letters").str.len_chars() >= _CUT_LETTERS)
            .with_columns(start=pl.col("letters").str.head(_CUT_LETTERS))
            .unique()
            # Cut short, the name of a state's university is the start of all its campuses.
            .filter(company_id.n_unique().over("start") <= _MOST_NAMESAKES)
        )

    brand, entity = pl.col("letters"), pl.col("letters_right")
    pairs = long_names(brands, _BRAND).join(long_names(entities, _ENTITY), on="start")
    is_cut = (pl.col("is_cut") & entity.str.starts_with(brand)) | (
        pl.col("is_cut_right") & brand.str.starts_with(entity)
    )
    return _scored(pairs.filter(is_cut), 0.85, pl.lit("same name, cut off in the record"))


def _trading_links(
    brands: pl.DataFrame, entities: pl.DataFrame, kinds: dict[str, list[str]], vocabularies: Vocabularies
) -> pl.DataFrame:
    trading = entities.with_columns(stem=company_columns(entities["trading_name"], vocabularies)["company_id"])
    trading = trading.drop_nulls("stem").filter(
        _ENTITY.n_unique().over("stem") <= _MOST_NAMESAKES, _has_word_outside(_generic(kinds))
    )
    pairs = brands.with_columns(_letters(_BRAND)).join(trading.with_columns(_letters(_STEM)), on="letters")
    return _scored(pairs, 0.95, pl.format("trades as {}", "trading_name"))


def _is_distinct(kinds: dict[str, list[str]]) -> pl.Expr:
    """Whether a stem is unlikely to be chosen by two unrelated employers."""
    ordinary = _generic(kinds) + kinds["local"] + kinds["common"]
    return (_STEM.str.len_chars() >= _SHORTEST_DISTINCT_NAME) & _has_word_outside(ordinary)


def _is_particular(kinds: dict[str, list[str]]) -> pl.Expr:
    """Distinct, or ordinary words in a combination of its own."""
    is_phrase = _STEM.str.contains("-", literal=True) & _has_word_outside(_generic(kinds))
    return _is_distinct(kinds) | is_phrase


def _generic(kinds: dict[str, list[str]]) -> list[str]:
    return kinds["structure"] + kinds["business"] + kinds["trade"]


def _has_word_outside(words: list[str]) -> pl.Expr:
    return _STEM.str.split("-").list.eval(~pl.element().is_in(words)).list.any()


def _stems(names: pl.DataFrame, company_id: pl.Expr, kinds: dict[str, list[str]]) -> pl.DataFrame:
    """Each way to part an id into a stem and the words after it, with what kind of words those are."""
    words, extra = pl.col("words"), pl.col("extra")

    def only(allowed: list[str]) -> pl.Expr:
        return extra.list.eval(pl.element().is_in(allowed)).list.all()

    return (
        names.with_columns(words=company_id.str.split("-"))
        .with_columns(
            kept=pl.int_ranges((words.list.len().cast(pl.Int64) - _MOST_EXTRA_WORDS).clip(1), words.list.len() + 1)
        )
        .explode("kept")
        .with_columns(stem=words.list.head("kept").list.join("-"), extra=words.list.slice("kept"))
        .with_columns(
            _letters(_STEM),
            extra=extra.list.join(" "),
            is_structure=only(kinds["structure"]),
            is_business=only(_generic(kinds)),
            names_a_trade=~only(kinds["structure"] + kinds["business"]),
        )
        .drop("words", "kept")
    )


def _stem_links(brands: pl.DataFrame, records: pl.DataFrame, kinds: dict[str, list[str]]) -> pl.DataFrame:
    """Names that agree but for words of corporate structure, or of a line of business when no rival has the stem."""
    count, is_business, brand_extra = pl.col("records"), pl.col("is_business"), pl.col("brand_extra")
    brand_stems = (
        _stems(brands, _BRAND, kinds)
        .filter("is_structure", _has_word_outside(_generic(kinds)))
        .select(
            _BRAND,
            "letters",
            brand_stem="stem",
            brand_extra="extra",
            is_distinct=_is_distinct(kinds),
            is_particular=_is_particular(kinds),
        )
    )
    held = (count * is_business).sum().over("letters")
    entity_stems = (
        _stems(records, _ENTITY, kinds)
        .join(brand_stems, on="letters", how="semi")
        .with_columns(
            is_unrivalled=held >= _LEAST_SHARE * count.sum().over("letters"), is_large=count >= _LARGE_RECORDS
        )
        .filter(is_business)
    )
    # In a short name the spacing matters: CI&T is not CIT.
    is_spelled_alike = (pl.col("brand_stem") == _STEM) | (pl.col("letters").str.len_chars() > _SHORTEST_DISTINCT_NAME)
    pairs = brand_stems.join(entity_stems, on="letters").filter(is_spelled_alike)
    is_safe = pl.col("is_distinct") | ((pl.col("is_large") | pl.col("is_particular")) & (brand_extra == ""))
    # Small firms borrow a known word and add their trade: "Fernwick Consulting" need not be Fernwick's.
    is_namesake = pl.col("names_a_trade") & ~_STEM.str.contains("-", literal=True) & (count < LEAST_RECORDS_OF_A_TRADE)
    is_national_arm = (
        (brand_extra == "") & pl.col("extra").str.contains(A_MARKET) & (pl.col("letters").str.len_chars() > 2)
    )
    evidence = pl.format('same name but for "{}"', pl.concat_str(brand_extra, "extra", separator=" ").str.strip_chars())
    return pl.concat(
        [
            _scored(pairs.filter("is_structure", pl.col("is_particular") | is_national_arm), 0.9, evidence),
            _scored(pairs.filter("is_unrivalled", is_safe, ~is_namesake), 0.8, evidence),
        ]
    )
