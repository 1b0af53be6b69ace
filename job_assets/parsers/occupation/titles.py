"""Reads a job title as a role and the words around it, and finds the built-in rule that fits them."""

from functools import cache

import polars as pl

from job_assets.parsers.titles.words import BREAK, title_words
from job_assets.parsers.vocabulary import Vocabularies

_LONGEST_PHRASE = 3
MOST_WORDS = 20
_SHORTEST_RESPELLED_ROLE, _LONGEST_ROLE = 7, 25
_GRADES = r"\b(?:senior|junior|mid|entry|level|experienced|parttime|contract|temporary|us|\d+)\b"
# These say how high a job is, or in what field. They are its role only when the title has no other.
_WEAK_ROLES = ["lead", "leader", "associate", "intern", "trainee", "staff", "principal", "fellow", "vp"]
_WEAK_ROLES += ["expert", "professional", "member", "head", "chief", "resident", "support", "practitioner", "owner"]
_WEAK_ROLES += ["partner", "actuarial", "customer service", "call center", "occupational therapy", "physical therapy"]


def _keys(title: pl.Expr, vocabularies: Vocabularies) -> pl.Expr:
    """The title's words without grades and plurals."""
    return (
        # Without its dots, the Swedish "operatör" would pass for an English role.
        title_words(title.str.replace_all("(?i)tör", "toer"), vocabularies)
        .str.replace_all(_GRADES, "")
        .str.replace_all(r" (?:of|for|in|with|at|to|till) ", f" {BREAK} ")
        .str.replace_all(r"([a-z]{2}[a-z--csiu])s\b", "$1")
        .str.replace_all(r"\bsale\b", "sales")
        .str.replace_all(rf" *\{BREAK}[ {BREAK}]*", f" {BREAK} ")
        .str.replace_all("  +", " ")
        .str.strip_chars(f" {BREAK}")
        .replace("", None)
    )


@cache
def _rules(vocabularies: Vocabularies) -> pl.DataFrame:
    """One row for each role and field: a cell of the table lists alternatives, parted by `|`."""
    rows = vocabularies.rows("occupation_rules").with_row_index("rank").drop_nulls(["code", "role"])
    for column in ("role", "field"):
        rows = rows.with_columns(pl.col(column).str.split("|")).explode(column)
        rows = rows.with_columns(
            _keys(pl.col(column), vocabularies).str.replace_all(f" {BREAK}", "", literal=True).alias(column)
        )
    return rows.drop_nulls("role").unique(["role", "field"], keep="last")


def _phrases(keys: pl.DataFrame, wanted: pl.Series) -> pl.DataFrame:
    """Where the wanted phrases stand in each key: in which part, ending at which word, and of how many words."""
    word, key = pl.col("word"), pl.col("key")
    words = (
        keys.select(key, word=key.str.split(" ").list.head(MOST_WORDS))
        .with_row_index("number")
        .explode("word")
        .with_columns(part=(word == BREAK).cum_sum().cast(pl.Int64))
        .filter(word != BREAK)
        .with_columns(end=pl.int_range(pl.len()))
    )
    return pl.concat(
        words.with_columns(
            phrase=pl.concat_str([word.shift(back) for back in reversed(range(size))], separator=" "), size=pl.lit(size)
        )
        .filter(pl.col("number") == pl.col("number").shift(size - 1), pl.col("phrase").is_in(wanted.implode()))
        .select(key, "phrase", "part", "end", "size")
        for size in range(1, _LONGEST_PHRASE + 1)
    )


def _roles(keys: pl.DataFrame, known_roles: pl.Series) -> pl.DataFrame:
    """English puts the head noun last, and what follows a comma or "of" only narrows it."""
    phrase = pl.col("phrase")
    return (
        _phrases(keys, known_roles)
        .sort(phrase.is_in(_WEAK_ROLES), "part", -pl.col("end"), -pl.col("size"))
        .unique("key", keep="first")
        .select("key", role=phrase)
    )


def _respelled(keys: pl.DataFrame, known_roles: pl.Series) -> pl.DataFrame:
    """`key, meant` for the keys with a role that is one slip off: "anlayst", "engieer"."""
    word, place = pl.col("word"), pl.col("place")

    def outlined(words: pl.DataFrame) -> pl.DataFrame:
        # Other words and other languages differ at the ends: "printer", "trailer", "assistent".
        return words.with_columns(ends=word.str.head(2) + word.str.tail(3))

    def shortened(words: pl.DataFrame) -> pl.DataFrame:
        places = words.with_columns(place=pl.int_ranges(word.str.len_chars() + 1)).explode("place")
        return places.with_columns(rest=word.str.head(place) + word.str.slice(place + 1))

    roles = outlined(known_roles.to_frame("word").filter(word.str.len_chars() >= _SHORTEST_RESPELLED_ROLE))
    words = keys.with_columns(word=pl.col("key").str.split(" ").list.head(MOST_WORDS)).explode("word")
    alike = outlined(words.filter(word.str.len_chars() <= _LONGEST_ROLE)).join(roles, on="ends", how="semi")
    return (
        shortened(alike)
        .join(shortened(roles), on=["ends", "rest"], suffix="_meant")
        .sort("word", "word_meant")
        .unique("key", keep="first")
        .select("key", meant=pl.col("key").str.split(word).list.join(pl.col("word_meant")))
    )


def read_titles(titles: pl.Series, vocabularies: Vocabularies) -> pl.DataFrame:
    """Each distinct title with its `key`, words (`name`), first part (`stem`), `role` and `others` words."""
    key, known_roles = pl.col("key"), _rules(vocabularies)["role"].unique()
    read = titles.cast(pl.String).unique().drop_nulls().to_frame("title")
    read = read.with_columns(key=_keys(pl.col("title"), vocabularies))
    keys = read.select(key.unique().drop_nulls())
    roles = _roles(keys, known_roles)
    respelled = _respelled(keys.join(roles, on="key", how="anti"), known_roles)
    read = read.with_columns(key.replace(respelled["key"], respelled["meant"]))
    roles = pl.concat([roles, _roles(respelled.select(key="meant"), known_roles)]).unique("key")
    name = key.str.replace_all(f" {BREAK}", "", literal=True)
    return read.join(roles, on="key", how="left").with_columns(
        name=name,
        stem=key.str.extract(rf"^([^{BREAK}]*)").str.strip_chars(),
        others=name.str.split(" ")
        .list.head(MOST_WORDS)
        .list.set_difference(pl.col("role").fill_null("").str.split(" ")),
    )


def rule_matches(titles: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """The one best rule for each key: of its role's fields the longest and nearest, else the role's own default."""
    rules, titles = _rules(vocabularies), titles.select("key", "role").drop_nulls()
    phrases = _phrases(titles, pl.concat([rules["field"], rules["role"]]).drop_nulls().unique())
    roles = (
        titles.join(phrases, left_on=["key", "role"], right_on=["key", "phrase"])
        .sort("end")
        .unique("key", keep="first")
    )
    by_field = (
        roles.join(phrases.rename({"phrase": "field"}), on="key", suffix="_field")
        .join(rules, on=["role", "field"])
        .sort(
            pl.col("part") != pl.col("part_field"),
            -pl.col("size_field"),
            (pl.col("end") - pl.col("end_field")).abs(),
            -pl.col("rank").cast(pl.Int64),
            "field",
        )
    )
    by_role = titles.join(rules.filter(pl.col("field").is_null()), on="role")
    columns = ["key", "role", "field", "code"]
    return pl.concat([by_field.select(columns), by_role.select(columns)]).unique("key", keep="first")
