"""Chooses the boards of employers. A wrong employer is worse than none, so a name that fits is not yet enough.

Most of the catalogue's names are only what someone typed when they opened an account. How far one is believed depends
on who can open such an account, on whether others could have the same name, and on whether the employer is large.
"""

import polars as pl

from job_assets.parsers.company.company import company_columns
from job_assets.parsers.employer.evidence import DOUBTFUL
from job_assets.parsers.employer.families import A_MARKET
from job_assets.parsers.employer.links import link_employers
from job_assets.parsers.place.countries import english_country_names
from job_assets.parsers.vocabulary import Vocabularies

# Only large employers buy these. The next are sold to growing firms, and anyone can try out the rest.
_ENTERPRISE_SYSTEMS = ["workday", "oracle", "successfactors", "icims"]
_SOLD_SYSTEMS = ["greenhouse", "lever", "ashby"]
_LONGEST_INITIALS = 4
_SHORTEST_OWN_NAME = 6
_SAME_NAME = 0.98
_MOST_WORDS = 6
# Endings that tie a site to no country.
_ANY_COUNTRY = ["io", "co", "ai", "na"]
_EUROPE = ["gb", "nl"]
_SHORT_COUNTRIES = {"us": "US", "usa": "US", "na": "US", "uk": "GB", "aus": "AU", "in": "IN"}

_EMPLOYER, _BRAND = pl.col("legal_company_id"), pl.col("company_id")
_HOST = pl.col("board").str.to_lowercase().str.extract("^([^/]*)")
_IS_ENTERPRISE, _IS_LOOKED_UP = pl.col("system").is_in(_ENTERPRISE_SYSTEMS), pl.col("domain").is_not_null()


def letters(text: pl.Expr) -> pl.Expr:
    return text.str.to_lowercase().str.replace_all(r"[\W_]", "")


def boards_for(
    wanted: pl.DataFrame, entities: pl.DataFrame, catalogue: pl.DataFrame, vocabularies: Vocabularies
) -> pl.DataFrame:
    """`wanted`'s rows, in their order, with the `company, system, board, domain` of each board chosen for them.

    `wanted` has `legal_company_id, is_large, country_code`, and `entities` is as `link_employers` takes it. Postings
    that carry `company` as their employer's name link to that entity, since the same rules have chosen it.
    """
    named = _named(catalogue.filter(~pl.col("is_barred")), wanted, vocabularies)
    links = link_employers(named.select("company_id", name="company"), entities, vocabularies)
    candidates = (
        wanted.with_row_index("position")
        .join(links.filter(pl.col("score") > DOUBTFUL), on="legal_company_id")
        .join(named, on="company_id")
        .filter(_is_believed(), ~_is_abroad(vocabularies))
    )
    # One board has one employer's name, and the first that wants it says which.
    chosen = _best(candidates).filter(_BRAND.first().over("system", "board") == _BRAND)
    return chosen.select(*wanted.columns, "company", "system", "board", "domain")


def _named(catalogue: pl.DataFrame, wanted: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """Each board under its listed name and its Workday tenant's, with the spaces back where words were run together."""
    words = _EMPLOYER.str.split("-")
    beginnings = pl.concat(
        wanted.filter(words.list.len() >= count).select(spaced=words.list.head(count).list.join(" ").str.to_titlecase())
        for count in range(2, _MOST_WORDS + 1)
    )
    spacings = beginnings.group_by(run=letters(pl.col("spaced"))).agg(pl.col("spaced").min())
    catalogue = catalogue.with_columns(account=_account(), is_spelled_out=pl.col("company").str.contains(" "))
    run_together = pl.concat(
        [
            catalogue.filter(~pl.col("is_spelled_out"), ~_IS_LOOKED_UP).with_columns(run=letters(pl.col("company"))),
            catalogue.filter(system="workday").with_columns(run=letters(pl.col("account"))),
        ]
    ).filter(pl.col("run").str.len_chars() > _SHORTEST_OWN_NAME)
    respaced = run_together.join(spacings, on="run").with_columns(company="spaced").select(catalogue.columns)
    names = pl.concat([catalogue, respaced])
    return names.with_columns(company_columns(names["company"], vocabularies)["company_id"]).drop_nulls("company_id")


def _account() -> pl.Expr:
    """What the sites of one customer share."""
    tenant = pl.coalesce(pl.col("board").str.extract("/recruiting/([^/]+)"), _HOST.str.extract(r"^([^.]*)"))
    of_oracle = pl.when(pl.col("system") == "oracle").then(_HOST).otherwise("board")
    return pl.when(pl.col("system") == "workday").then(tenant).otherwise(of_oracle).str.to_lowercase()


def _is_own_address() -> pl.Expr:
    """Oracle's addresses show no name, so they cannot show another employer's."""
    return letters(pl.col("account")).str.contains(letters(_BRAND), literal=True) | (pl.col("system") == "oracle")


def _is_believed() -> pl.Expr:
    is_large, is_certain, score = pl.col("is_large"), pl.col("is_certain"), pl.col("score")
    length = letters(_BRAND).str.len_chars()
    is_own_name = is_certain & (length >= _SHORTEST_OWN_NAME)
    # A Workday site that is named by a few letters is often one part of another employer.
    is_whole_employer = (length > _LONGEST_INITIALS) | _is_own_address()
    owns_the_name = (pl.col("domain") == letters(_BRAND) + ".com") & (pl.col("account") == letters(_BRAND))
    added = _EMPLOYER.str.strip_prefix(_BRAND + "-").str.replace_all("-", " ", literal=True)
    is_same_name = (score >= _SAME_NAME) | added.str.contains(A_MARKET)
    return (
        pl.when(_IS_LOOKED_UP)
        .then(is_certain | (is_large & (_IS_ENTERPRISE | owns_the_name | (length >= _SHORTEST_OWN_NAME))))
        .when(_IS_ENTERPRISE)
        .then(is_whole_employer & (is_own_name | (is_large & (is_certain | is_same_name))))
        .when(pl.col("system").is_in(_SOLD_SYSTEMS))
        .then(is_own_name & (pl.col("board").str.len_chars() > _LONGEST_INITIALS))
        .otherwise(is_own_name & pl.col("is_spelled_out") & _BRAND.str.contains("-") & (score >= _SAME_NAME))
    )


def _is_abroad(vocabularies: Vocabularies) -> pl.Expr:
    """A board that another country names is a branch's or a licensee's, and .global is a network of firms."""
    countries = {name: code for name, code in english_country_names(vocabularies).items() if len(name) > len("usa")}
    added = letters(pl.col("account")).str.strip_prefix(letters(_BRAND))
    theirs = pl.coalesce(
        added.replace_strict(countries | _SHORT_COUNTRIES, default=None).str.to_lowercase(),
        pl.when(system="successfactors").then(_HOST.str.extract(r".*\.([a-z]{2})(?:\.|$)").replace("uk", "gb")),
    )
    ours = pl.col("country_code").str.to_lowercase()
    is_other = ~theirs.is_in(_ANY_COUNTRY) & (theirs != ours) & ~((theirs == "eu") & ours.is_in(_EUROPE))
    # On SuccessFactors' shared hosts an account under another name is a franchisee's.
    is_licensee = pl.col("board").str.contains("?company=", literal=True) & ~_is_own_address()
    return (is_other | is_licensee | pl.col("domain").str.ends_with(".global")).fill_null(False)


def _best(candidates: pl.DataFrame) -> pl.DataFrame:
    """All sites of the one account with the best evidence. If that fits two employers' domains alike, none."""
    merits = [_IS_LOOKED_UP, _IS_ENTERPRISE & _is_own_address(), _is_own_address(), _IS_ENTERPRISE, pl.col("score")]
    ranked = candidates.sort(
        "position",
        *(-merit.cast(pl.Float64) for merit in merits),
        pl.col("account").str.len_chars(),
        "company",
        "system",
        "board",
    )

    def is_as_first(value: pl.Expr) -> pl.Expr:
        return value == value.first().over("position")

    is_first_account = is_as_first(pl.col("system")) & is_as_first(pl.col("account"))
    is_rival = is_as_first(_BRAND) & ~is_as_first(pl.col("domain")) & ~is_first_account
    return (
        ranked.filter(is_first_account, ~is_rival.any().over("position"))
        .with_columns(pl.col("company", "company_id").first().over("position"))
        .unique(["position", "board"], keep="first", maintain_order=True)
    )
