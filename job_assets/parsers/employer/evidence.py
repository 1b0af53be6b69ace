"""Weighs a match of names against what else is known of the two: domain, towns, industry and job titles."""

import polars as pl

from job_assets.parsers.occupation.titles import title_keys
from job_assets.parsers.titles.words import BREAK
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

DOUBTFUL, SUPPORTED = 0.5, 0.75
_PAIR = ["company_id", "legal_company_id"]
# A firm with many sites is somewhere near any namesake, so only its main towns count.
_MAIN_TOWNS = 5
# Any firm may file under information, professional services, holding companies or support services.
_ANY_INDUSTRY = ["51", "54", "55", "56", "99"]
# A match needs this many signs in all, of which its names give up to 2.
_DOMAIN_SIGNS, _TOWN_SIGNS, _WORK_SIGNS, _LEAST_SIGNS = 4, 3, 2, 4
_VALUE = pl.col("value")


def weighed(
    matches: pl.DataFrame,
    brand_traits: pl.DataFrame,
    entity_traits: pl.DataFrame,
    vocabularies: Vocabularies = BUILT_IN,
) -> pl.DataFrame:
    """`company_id, legal_company_id, score, evidence, is_doubtful` from the result of `link_employers`.

    Traits are rows of `company_id, kind, value, uses`. A brand's kinds are domain, town, sector and title, and an
    entity's are town, naics and title. They are needed only where a match is not `is_certain`.
    """
    entity_traits = entity_traits.rename({"company_id": "legal_company_id"})
    pairs = matches.filter(~pl.col("is_certain")).select(_PAIR)
    for found in (
        _domains(pairs, brand_traits),
        _shared(pairs, _towns(brand_traits), _towns(entity_traits), "town"),
        _shared(pairs, _titles(brand_traits, vocabularies), _titles(entity_traits, vocabularies), "title"),
        _industries(pairs, brand_traits, entity_traits, vocabularies),
    ):
        matches = matches.join(found, on=_PAIR, how="left", maintain_order="left")
    domain, town, title, is_same_industry = (
        pl.col("domain"),
        pl.col("town"),
        pl.col("title"),
        pl.col("is_same_industry"),
    )
    # Firms of one industry have the same titles, so the two are one sign.
    is_same_work = title.is_not_null() | is_same_industry.fill_null(False)
    signs = pl.sum_horizontal(
        _DOMAIN_SIGNS * domain.is_not_null(), _TOWN_SIGNS * town.is_not_null(), _WORK_SIGNS * is_same_work, "name_signs"
    )
    is_contradicted = pl.col("is_other_industry").fill_null(False) & pl.coalesce(domain, town, title).is_null()
    is_candidate = pl.col("score") == DOUBTFUL
    # Sister companies stand or fall together: "Fernwick Optics US" and "Fernwick Optics Europe".
    sister = pl.col("legal_company_id").str.strip_prefix(pl.col("company_id") + "-").str.extract("^([^-]*)")
    is_supported = signs.max().over("company_id", sister) >= _LEAST_SIGNS
    is_doubtful = is_contradicted | (is_candidate & ~is_supported)
    support = [
        pl.format("its site is {}", domain),
        pl.format("both are in {}", town.str.to_titlecase()),
        pl.when(is_same_industry).then(pl.lit("same industry")),
        pl.format('both hire for "{}"', title),
        pl.when(is_contradicted).then(pl.lit("but it files in another industry")),
    ]
    return matches.filter(~is_candidate | ((is_supported | (signs >= _LEAST_SIGNS / 2)) & ~is_contradicted)).select(
        *_PAIR,
        score=pl.when(is_doubtful).then(DOUBTFUL).when(is_candidate).then(SUPPORTED).otherwise("score"),
        evidence=pl.concat_str("evidence", *support, separator="; ", ignore_nulls=True),
        is_doubtful=is_doubtful,
    )


def _of_kind(traits: pl.DataFrame, kind: str) -> pl.DataFrame:
    return traits.filter(kind=kind).drop("kind")


def _commonest(traits: pl.DataFrame, count: int) -> pl.DataFrame:
    owner = traits.columns[0]
    totals = traits.drop_nulls().group_by(owner, "value").agg(pl.col("uses").sum())
    return totals.sort(-pl.col("uses"), "value").group_by(owner).head(count)


def _towns(traits: pl.DataFrame) -> pl.DataFrame:
    name = _VALUE.str.to_lowercase().str.replace(r"^st\b\.?", "saint").str.replace(r"^(new york) city$", "$1")
    return _commonest(_of_kind(traits, "town").with_columns(name), _MAIN_TOWNS)


def _titles(traits: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """A title's first part, unless that is one word, such as "manager"."""
    stem = title_keys(_VALUE, vocabularies).str.extract(rf"^([^{BREAK}]*)").str.strip_chars()
    stems = _of_kind(traits, "title").with_columns(stem.alias("value")).filter(_VALUE.str.contains(" "))
    return stems.unique([traits.columns[0], "value"])


def _shared(pairs: pl.DataFrame, of_brands: pl.DataFrame, of_entities: pl.DataFrame, name: str) -> pl.DataFrame:
    both = pairs.join(of_entities, on="legal_company_id").join(of_brands, on=["company_id", "value"], how="semi")
    return both.group_by(_PAIR).agg(_VALUE.min().alias(name))


def _domains(pairs: pl.DataFrame, brand_traits: pl.DataFrame) -> pl.DataFrame:
    """Where the brand's site spells more of the entity's name than the brand does: fernwickoptics.com."""
    host = _VALUE.str.to_lowercase().str.extract(r"^(?:https?://)?(?:www\.)?([^/:?#]+)")
    label = pl.col("domain").str.extract(r"([^.]+)\.(?:com?\.)?[a-z]+$").str.replace_all("-", "", literal=True)
    brand, entity = (pl.col(name).str.replace_all("-", "", literal=True) for name in _PAIR)
    whole = pl.col("domain").str.replace_all(r"[.-]", "")
    return (
        pairs.join(_of_kind(brand_traits, "domain").select("company_id", domain=host), on="company_id")
        .filter((entity.str.starts_with(label) & (label.str.len_chars() > brand.str.len_chars())) | (entity == whole))
        .group_by(_PAIR)
        .agg(pl.col("domain").min())
    )


def _industries(
    pairs: pl.DataFrame, brand_traits: pl.DataFrame, entity_traits: pl.DataFrame, vocabularies: Vocabularies
) -> pl.DataFrame:
    """Compares a board's words for a sector with the first two digits of the entity's NAICS code."""
    listed = vocabularies.rows("employer_sectors").with_columns(pl.col("naics", "also").fill_null("").str.split(" "))
    sectors = _of_kind(brand_traits, "sector").select("company_id", sector=_VALUE.str.to_lowercase())
    meanings = (
        sectors.select(pl.col("sector").unique())
        .join(listed, how="cross")
        .filter(pl.col("sector").str.contains(pl.format(r"\b(?:{})", "words"), strict=False))
    )
    codes = _commonest(_of_kind(entity_traits, "naics").with_columns(_VALUE.str.head(2)), 2)
    is_same = pl.col("naics").list.contains(_VALUE)
    is_possible = is_same | pl.col("also").list.contains(_VALUE) | _VALUE.is_in(_ANY_INDUSTRY)
    return (
        pairs.join(sectors.join(meanings, on="sector"), on="company_id")
        .join(codes, on="legal_company_id")
        .group_by(_PAIR)
        .agg(is_same_industry=is_same.any(), is_other_industry=~is_possible.any())
    )
