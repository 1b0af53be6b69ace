"""The entities that carry a brand's name before any other words: "Fernwick Optical Fiber" for Fernwick.

Small firms borrow words, surnames and places, so only a name that nobody else would pick has a family.
"""

import re

import polars as pl

from job_assets.parsers.place.gazetteer import towns_named
from job_assets.parsers.place.names import name_key

# A firm adds one of these to its name to set up abroad, even if that name is short or an ordinary word.
A_MARKET = r"\b(?:us|usa|north america|americas|uk|europe|emea|netherlands|nederland|dutch|benelux|canada)\b"
_LONGEST_BRAND_WORDS = 6
_SHORTEST_COINED_WORD = 5
_SHORTEST_PART = 3
# A short word that no table knows is often a surname, so only a corporate word may follow it.
_LONGEST_SHORT_WORD = 6
# A brand is established when firmer evidence has tied this many records to it.
_LEAST_RECORDS = 3
LEAST_RECORDS_OF_A_TRADE = 4
# A name that others use inside theirs more than once in this many of its family's records is common property.
_RECORDS_PER_BORROWER = 10
# How many firms may start with a name that is rare, that is uncommon, and that is worth a second look at all.
_FEW_BEARERS, _SOME_BEARERS, _MOST_BEARERS = 2, 6, 30
# "Fernwick of Dallas" and "Fernwick 212" are dealers, chapters or franchisees.
_OUTLET = r"^(?:of|for|at|in|on)\b|\b[0-9]"
_PUBLIC_BODY = r"\b(?:university|college|city|county|state|school|district)\b"
_ENGLISH_ENDING = r"(?:ity|ness|ment|[st]ion|[ae]nce|ous|ive|ful|less|able|ship|ed|ly|soft)$"

_BRAND, _ENTITY, _RECORDS = pl.col("company_id"), pl.col("legal_company_id"), pl.col("records")


def family_pairs(
    brands: pl.DataFrame, records: pl.DataFrame, linked: pl.DataFrame, kinds: dict[str, list[str]]
) -> pl.DataFrame:
    """`company_id, legal_company_id, extra, is_family, name_signs`. `linked` holds the pairs with firmer evidence.

    Where the names alone do not make a family, `name_signs` says how far they go: 2 for a name that few would choose,
    1 for one that few bear, and 0 for any other.
    """
    mentions = _mentions(brands, records)
    borrowers = mentions.filter(pl.col("start") > 0).group_by(_BRAND).agg(borrowers=_ENTITY.n_unique())
    extra, name, added = pl.col("extra"), _BRAND.str.split("-"), pl.col("extra").str.split(" ")
    is_new = pl.col("is_linked").is_null()
    members = (
        mentions.filter(start=0)
        .join(borrowers, on="company_id", how="left")
        .join(
            linked.select(_BRAND, _ENTITY, is_linked=True).unique(), on=["company_id", "legal_company_id"], how="left"
        )
        .with_columns(
            is_established=_RECORDS.filter("is_linked").sum().over(_BRAND) >= _LEAST_RECORDS,
            is_borrowed=pl.col("borrowers").fill_null(0) * _RECORDS_PER_BORROWER > _RECORDS.sum().over(_BRAND),
            bearers=added.list.first().filter(is_new).n_unique().over(_BRAND),
        )
        .filter(
            is_new,
            extra != "",
            ~_BRAND.str.contains(_PUBLIC_BODY),
            ~extra.str.contains(_OUTLET),
        )
    )
    names, known = set(members["company_id"]), {word for words in kinds.values() for word in words}
    is_coined = _any_in(name, [word for brand in names for word in brand.split("-") if _is_coined(word, known)])
    is_established, corporate = pl.col("is_established"), kinds["structure"] + kinds["business"]
    is_generic = name.list.set_difference(corporate + kinds["trade"] + kinds["local"]).list.len() == 0
    is_corporate = added.list.set_difference(corporate).list.len() == 0
    is_foremost = (_RECORDS >= _LEAST_RECORDS) & (_RECORDS.sum().over(_BRAND) < 2 * _RECORDS)
    is_own_phrase = is_coined | (is_established & ~is_generic)
    is_own_word = (
        is_coined
        & (is_established | is_foremost | extra.str.contains(A_MARKET) | ((pl.col("bearers") == 1) & is_corporate))
        & ((_BRAND.str.len_chars() > _LONGEST_SHORT_WORD) | added.list.first().is_in(corporate))
        & (~added.list.first().is_in(kinds["trade"]) | (_RECORDS >= LEAST_RECORDS_OF_A_TRADE))
    )
    is_rare = (pl.col("bearers") <= _FEW_BEARERS) & (is_corporate | is_established) | (name.list.len() > 1)
    is_local = _any_in(added, kinds["local"])
    is_uncommon = (pl.col("bearers") <= _SOME_BEARERS) & ~_BRAND.is_in(kinds["shared"])
    is_own_name = pl.when(name.list.len() > 1).then(is_own_phrase).otherwise(is_own_word)
    pairs = members.filter(~is_generic, is_coined | (pl.col("bearers") <= _MOST_BEARERS)).with_columns(
        is_family=is_own_name & ~pl.col("is_borrowed") & ~is_local,
        name_signs=pl.when(is_coined | is_rare).then(2).when(is_uncommon).then(1).otherwise(0) - is_local,
    )
    is_town = _BRAND.is_in([brand for brand in set(pairs.filter("is_family")["company_id"]) if _is_town(brand)])
    return pairs.select(_BRAND, _ENTITY, extra, pl.col("is_family") & ~is_town, pl.col("name_signs") * ~is_town)


def _any_in(words: pl.Expr, wanted: list[str]) -> pl.Expr:
    return words.list.eval(pl.element().is_in(wanted)).list.any()


def _mentions(brands: pl.DataFrame, records: pl.DataFrame) -> pl.DataFrame:
    """Each place where an entity's id holds a brand's: at which word it starts, and the `extra` words after it."""
    words, start = pl.col("words"), pl.col("start")
    starts = (
        records.with_columns(words=_ENTITY.str.split("-"))
        .with_columns(start=pl.int_ranges(words.list.len()))
        .explode("start")
        .filter(words.list.get(start).is_in(brands["company_id"].str.extract("^([^-]*)").implode()))
    )
    return pl.concat(
        starts.filter(start + size <= words.list.len())
        .with_columns(company_id=words.list.slice(start, size).list.join("-"))
        .join(brands, on="company_id", how="semi")
        .select(_BRAND, _ENTITY, _RECORDS, start, extra=words.list.slice(start + size).list.join(" "))
        for size in range(1, _LONGEST_BRAND_WORDS + 1)
    )


def _is_coined(word: str, known: set[str]) -> bool:
    """Not a known word, nor its plural, nor two of them joined: "Wellcare" occurs to many."""
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    return not (
        len(word) < _SHORTEST_COINED_WORD
        or word in known
        or word.removesuffix("s") in known
        or re.search(_ENGLISH_ENDING, word)
        or any(word[:cut] in known and word[cut:] in known for cut in cuts)
    )


def _is_town(brand: str) -> bool:
    return any(town.is_main_name for town in towns_named(name_key(brand)))
