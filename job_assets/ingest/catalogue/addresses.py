"""What a board's address shows: whose account it is, and whether it is only a branch's or a subsidiary's.

The expressions read `system, board, domain, account`, the listed name's `company_id` and the sponsor's `country_code`.
"""

import re

import polars as pl

from job_assets.parsers.place.countries import english_country_names
from job_assets.parsers.vocabulary import Vocabularies

# Endings that tie a site to no country.
_ANY_COUNTRY = ["io", "co", "ai", "na"]
_EUROPE = ("gb", "nl")
# Other codes are also legal forms or words, as AG, BV and IT are.
_CODES = ("US", "CA", "MX", "BR", "IE", "NL", "DE", "FR", "ES", "CH", "PL", "IN", "SG", "JP", "AU", "NZ")
_SHORT_COUNTRIES = {code.lower(): code for code in _CODES} | {"usa": "US", "na": "US", "uk": "GB", "aus": "AU"}
# Parts of the world, as addresses name them, and the countries with a register in each.
_REGIONS = {
    **dict.fromkeys(["eu", "em", "emea", "europe"], _EUROPE),
    **dict.fromkeys(["ap", "apac", "asia", "asiapacific", "asiaoceania", "lac", "latam", "mea", "meisa"], ()),
}
# What any employer calls a careers site.
_SITE_WORDS = (
    "careers?|karriere|jobs?|external|ext|search|(web)?site|page|portal|opportunities|openings|joinus|join|apply|www"
    "|work|talent|recruit(ing|ment)?|campus|university|students?|graduates?|intern(ship)?s?|early|experienced"
    "|professionals?|lateral|primary|general|public|global|corporate|group|staff|faculty|and"
)
_LONGEST_CODE = 5


def letters(text: pl.Expr) -> pl.Expr:
    return text.str.to_lowercase().str.replace_all(r"[\W_]", "")


_SYSTEM, _BOARD = pl.col("system"), pl.col("board").str.to_lowercase()
_HOST, _SITE = _BOARD.str.extract("^([^/]*)"), _BOARD.str.extract("([^/=]*)$")
_NAME, _FIRST_WORD = letters(pl.col("company_id")), pl.col("company_id").str.extract("^([^-]*)")
_ACCOUNT = letters(pl.col("account"))

# What the sites of one customer share.
ACCOUNT = (
    pl.when(system="workday")
    .then(pl.coalesce(_BOARD.str.extract("/recruiting/([^/]+)"), _HOST.str.extract(r"^([^.]*)")))
    .when(system="oracle")
    .then(_HOST)
    .otherwise(_BOARD)
)
# Oracle's addresses show no name, so they cannot show another employer's.
IS_OWN = _ACCOUNT.str.contains(_NAME, literal=True) | (_SYSTEM == "oracle")


def is_of_a_part(vocabularies: Vocabularies) -> pl.Expr:
    """The lists give a parent's name to its subsidiaries' boards. A .global domain is a network of national firms."""
    is_network = pl.col("domain").str.ends_with(".global")
    return (_is_abroad(vocabularies) | _names_another() | is_network).fill_null(False)


def _is_abroad(vocabularies: Vocabularies) -> pl.Expr:
    countries = {name: code for name, code in english_country_names(vocabularies).items() if len(name) > len("usa")}
    covered = {name: (code.lower(),) for name, code in (countries | _SHORT_COUNTRIES).items()} | _REGIONS
    ours = pl.col("country_code").str.to_lowercase()

    def excludes_ours(place: pl.Expr) -> pl.Expr:
        pairs = [f"{name} {code}" for name, codes in covered.items() for code in codes]
        return place.is_in(list(covered)) & ~pl.format("{} {}", place, ours).is_in(pairs)

    # Within a site's name, two letters are more often a word or a division than a country.
    in_a_site = "|".join(re.escape(name) for name in covered if len(name) > 2 or name in ("eu", "uk", "us"))
    ending = _HOST.str.extract(r".*\.([a-z]{2})(?:\.|$)").replace("uk", "gb")
    return excludes_ours(_ACCOUNT.str.strip_prefix(_NAME)) | (
        pl.when(system="workday")
        .then(excludes_ours(_SITE.str.strip_prefix(_NAME).str.extract(rf"(?:^|[-_])({in_a_site})(?:[-_]|$)")))
        .when(system="successfactors")
        .then(
            (~ending.is_in(_ANY_COUNTRY) & (ending != ours) & ~((ending == "eu") & ours.is_in(_EUROPE)))
            | excludes_ours(_HOST.str.extract(r"([^.]+)\.[a-z]+$").str.strip_prefix(_NAME))
        )
        # A data centre abroad is a weak sign, so a known domain outweighs it.
        .when(_SYSTEM == "oracle", pl.col("domain").is_null())
        .then(excludes_ours(_HOST.str.extract(r"\.fa\.(em|ap)\d")))
    )


def _names_another() -> pl.Expr:
    def is_other(part: pl.Expr, longest_code: int = 0) -> pl.Expr:
        whole = letters(part)
        rest = whole.str.replace_all(_SITE_WORDS, "")
        is_named = whole.str.contains(_FIRST_WORD, literal=True) | _NAME.str.contains(rest, literal=True)
        return ~is_named & (rest.str.len_chars() > longest_code)

    is_shared_host = _BOARD.str.contains("?company=", literal=True)
    subdomains = _HOST.str.extract(r"^(.*?)\.?[^.]+(?:\.com?)?\.[a-z]+$")
    return (
        pl.when(system="workday")
        .then(is_other(_SITE, _LONGEST_CODE) & ~letters(_SITE).str.contains(_ACCOUNT, literal=True))
        .when(system="successfactors")
        .then(is_other(pl.when(is_shared_host).then(_SITE).otherwise(subdomains)))
        # Without a domain, the listed name is the one on the board's own page.
        .when(_SYSTEM == "icims", pl.col("domain").is_not_null())
        .then(is_other(subdomains))
    )
