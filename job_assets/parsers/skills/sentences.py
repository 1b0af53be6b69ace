"""Chooses the passages of a description that may name a skill which the job asks for."""

import polars as pl

from job_assets.parsers.parts.parts import ABOUT_THE_JOB
from job_assets.parsers.skills.search import PLACE
from job_assets.parsers.text.cleaning import changed_where
from job_assets.parsers.text.passages import numbered, scanned

# The text about the company often names its stack, and a requirement may stray into any part.
_STACK_OR_DEMAND = (
    r"stack|[Ww]e(?:['’]ve)? (?:[a-z]+ly |also )?(?:use |leverage |deploy |build (?:with|in) |work(?:ed)? with |code )"
    r"|(?:built|written|developed|implemented|coded) (?:[a-z]+ly )?(?:in|with|on|using)|run(?:s|ning)? on [A-Z]"
    r"|[Yy]ou(?:['’]ll| will)? (?:know|use|be using|work with) |(?:Work|to work) with [A-Z]"
    r"|Experience (?:working )?(?:with|in) |Experience:|(?:experience|[Pp]roficien[a-z]+) (?:with|in) [A-Z]"
    r"|[Kk]nowledge of|[Mm]ust (?:have|hold|possess)|[Vv]alid [Dd]river|[Vv]i (?:använder|jobbar med|arbetar med)"
    r"|[Ww]ir (?:nutzen|setzen|arbeiten mit)|(?:[Ee]sperienza|[Ee]xperi[eê]ncia|[Ee]xpérience|[Ee]rvaring|Erfahrung"
    r"|[Ee]rfarenhet) [a-z]{2,4} [A-Z]|ous utilisons|tilizamos"
)
_OTHERS = (
    "[Cc]ustomers|[Cc]lients|partners|partnerships|[Ii]nvestors|companies|startups|brands|organi[sz]ations|employers"
    "|giants|leaders|firms|sponsors|competitors|alumni|veterans|Kunden|Unternehmen|kunder"
)
# What follows these, to the end of the sentence, is no demand.
_ASIDE = (
    rf"(?:(?:{_OTHERS}),? (?:like|such as|include|wie|som) [A-Z]|(?:[Bb]acked|[Ff]unded|[Tt]rusted|acquired) by"
    r"|subsidiary of|(?:formerly|previously) (?:at|of)|(?:[Ff]ollow|[Ff]ind|[Vv]isit|[Ll]ike) us "
    r"|[Yy]ou can (?:find|follow) [A-Z]|KEYWORDS"
    r"|[Kk]ey ?[Ww]ords:|Sökord:|#LI-|[Aa]pply (?:through|via) |partnerships with [A-Z]|hosted by:|believes in "
    r"|[Aa]lternate titles:|Job (?:Segment|Category|Family)|(?:Industry|Industries|Sector):"
    r"|(?:[Bb]ased on|[Ww]ith) decades of|ställning till (?:[a-zö]+ )?rekryterings"
    r"|[Vv]i (?:bedriver|arbetar för|värnar)|[Vv]åra kunder (?:finns|är)"
    r"|[Oo]ur (?:customers|clients) (?:are|range|span|come)"
    r"|not (?:appropriate|suitable|a fit) for|\(not including"
    r"|(?:rely|relies|depend) on [A-Z][a-z]+ to |Find more |products include|(?:professionals|employees|staff) (?:are"
    r"|hold) [A-Z]|(?:[Ss]end|[Ss]ubmit|[Uu]pload|[Aa]ttach|[Ee]mail) (?:us )?(?:your|an?) (?:CV|cv|[Rr][eé]sum[eé]"
    r"|cover)|(?:[Aa]pplications?|CVs?|[Rr]esumes?) (?:must|should) be (?:submitted|sent|in )|links? to your"
    r"|your (?:LinkedIn|GitHub) (?:profile|URL)|[Ii]nterviews? (?:takes? place|will (?:be|take)"
    r"|(?:is|are) (?:held|conducted|done))).*"
)
_OPENING_CHARS = 40


def searched_sentences(parts: pl.DataFrame, employers: pl.Series) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each distinct `sentence` with its `place`, and the parts that are one of them, which they name as `sentence`.

    `employers` has each row's name in lower case.
    """
    part, number = pl.col("part"), pl.col("number")
    is_about_job = part.is_in(ABOUT_THE_JOB)
    others = parts.filter(~is_about_job).unique("number")
    strays = others.filter(pl.col("passage").str.contains(scanned(_STACK_OR_DEMAND)))["number"]
    kept = parts.filter(is_about_job | number.is_in(strays.implode()))
    place = (
        pl.when(~is_about_job)
        .then(pl.lit("elsewhere", PLACE))
        .when(_opens_with_employer(kept, employers))
        .then(pl.lit("narration", PLACE))
        .when(part == "role")
        .then(pl.lit("duty", PLACE))
        .otherwise(pl.lit("qualification", PLACE))
    )
    kept = kept.with_columns(place=place)
    _, numbers = numbered(kept.select(number * len(PLACE.categories) + pl.col("place").to_physical()))
    distinct = kept.select("place", "passage").filter(numbers.is_first_distinct())
    has_aside = distinct["passage"].str.contains(scanned(_ASIDE))
    sentences = changed_where(distinct["passage"], has_aside, lambda some: some.str.replace_all(_ASIDE, ""))
    distinct = distinct.select("place", sentence=sentences.str.strip_chars_end())
    return distinct, kept.drop("passage", "place").with_columns(sentence=numbers)


def _opens_with_employer(parts: pl.DataFrame, employers: pl.Series) -> pl.Series:
    _, numbers = numbered(parts.select("number"))
    openings = parts["passage"].filter(numbers.is_first_distinct()).str.head(_OPENING_CHARS).str.to_lowercase()
    first_words = employers.str.strip_prefix("the ").str.extract("^([a-zà-ÿ0-9]{3,})").gather(parts["row"])
    openings = openings.str.strip_prefix("at ").str.strip_prefix("the ").gather(numbers)
    return pl.select(pl.lit(openings).str.starts_with(pl.lit(first_words))).to_series()
