"""Chooses the boards of employers. A wrong employer is worse than none, so a name that fits is not yet enough.

Most of the catalogue's names are only what someone typed when they opened an account. How far one is believed depends
on who can open such an account, on whether others could have the same name, and on whether the employer is large.
"""

from pathlib import Path

import polars as pl

from job_assets.ingest.catalogue.addresses import ACCOUNT, IS_OWN, is_of_a_part, letters
from job_assets.parsers.company.company import company_columns
from job_assets.parsers.employer.evidence import DOUBTFUL
from job_assets.parsers.employer.families import A_MARKET
from job_assets.parsers.employer.links import link_employers
from job_assets.parsers.vocabulary import Vocabularies

# Boards that bear a large sponsor's name and are not its own, where nothing in the name or the address shows it.
NAMESAKES = Path(__file__).with_name("namesakes.csv")
# Only large employers buy these. The next are sold to growing firms, and anyone can try out the rest.
_ENTERPRISE_SYSTEMS = ["workday", "oracle", "successfactors", "icims"]
_SOLD_SYSTEMS = ["greenhouse", "lever", "ashby"]
_LONGEST_INITIALS = 4
_SHORTEST_OWN_NAME = 6
_SAME_NAME, _TRADING_NAME = 0.98, 0.95  # the scores of such links
_MOST_WORDS = 6

_EMPLOYER, _BRAND = pl.col("legal_company_id"), pl.col("company_id")
_IS_ENTERPRISE, _IS_LOOKED_UP = pl.col("system").is_in(_ENTERPRISE_SYSTEMS), pl.col("domain").is_not_null()


def boards_for(
    wanted: pl.DataFrame, entities: pl.DataFrame, catalogue: pl.DataFrame, vocabularies: Vocabularies
) -> pl.DataFrame:
    """`wanted`'s rows, in their order, with the `company, system, board, domain` of each board chosen for them.

    `wanted` has `legal_company_id, is_large, country_code`, and `entities` is as `link_employers` takes it. Postings
    that carry `company` as their employer's name link to that entity, since the same rules have chosen it.
    """
    usable = catalogue.filter(~pl.col("is_barred")).join(pl.read_csv(NAMESAKES), on=["system", "board"], how="anti")
    named = _named(usable, wanted, vocabularies)
    links = link_employers(named.select("company_id", name="company"), entities, vocabularies)
    candidates = (
        wanted.with_row_index("position")
        .join(links.filter(pl.col("score") > DOUBTFUL), on="legal_company_id")
        .join(named, on="company_id")
        .filter(_is_believed(), ~is_of_a_part(vocabularies))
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
    catalogue = catalogue.with_columns(account=ACCOUNT, is_spelled_out=pl.col("company").str.contains(" "))
    run_together = pl.concat(
        [
            catalogue.filter(~pl.col("is_spelled_out"), ~_IS_LOOKED_UP).with_columns(run=letters(pl.col("company"))),
            catalogue.filter(system="workday").with_columns(run=letters(pl.col("account"))),
        ]
    ).filter(pl.col("run").str.len_chars() > _SHORTEST_OWN_NAME)
    respaced = run_together.join(spacings, on="run").with_columns(company="spaced").select(catalogue.columns)
    names = pl.concat([catalogue, respaced])
    return names.with_columns(company_columns(names["company"], vocabularies)["company_id"]).drop_nulls("company_id")


def _is_believed() -> pl.Expr:
    is_large, is_certain, score = pl.col("is_large"), pl.col("is_certain"), pl.col("score")
    name, account = letters(_BRAND), letters(pl.col("account"))
    is_initials = name.str.len_chars() <= _LONGEST_INITIALS
    is_own_name = is_certain & (name.str.len_chars() >= _SHORTEST_OWN_NAME)
    added = _EMPLOYER.str.strip_prefix(_BRAND + "-").str.replace_all("-", " ", literal=True)
    is_same_name = (score >= _SAME_NAME) | (added.str.contains(A_MARKET) & ~is_initials)
    owns_the_name = (pl.col("domain") == name + ".com") & (account == name)
    is_phrase = pl.col("is_spelled_out") & _BRAND.str.contains("-") & (score >= _SAME_NAME)
    # "Fernwick AI" need not be Fernwick, and fernwick73 may be one of its agents.
    adds_nothing = (score >= _TRADING_NAME) | _EMPLOYER.str.starts_with(_BRAND)
    is_own_account = (IS_OWN | name.str.starts_with(account)) & (account.str.len_chars() > _LONGEST_INITIALS)
    return (
        # Trial accounts and local agents borrow the names of large employers.
        pl.when(~pl.col("system").is_in(_ENTERPRISE_SYSTEMS + _SOLD_SYSTEMS))
        .then(is_own_name & (_IS_LOOKED_UP | (is_phrase & ~is_large)))
        .when(_IS_LOOKED_UP)
        .then(is_certain | (is_large & (_IS_ENTERPRISE | owns_the_name | (is_same_name & ~is_initials))))
        # A Workday site that is named by a few letters is often one part of another employer.
        .when(_IS_ENTERPRISE)
        .then((~is_initials | IS_OWN) & (is_own_name | (is_large & (is_certain | is_same_name))))
        .otherwise(is_own_name & adds_nothing & is_own_account)
    )


def _best(candidates: pl.DataFrame) -> pl.DataFrame:
    """All sites of the one account with the best evidence. If that fits two employers' domains alike, none."""
    merits = [_IS_LOOKED_UP, _IS_ENTERPRISE & IS_OWN, IS_OWN, _IS_ENTERPRISE, pl.col("score")]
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
