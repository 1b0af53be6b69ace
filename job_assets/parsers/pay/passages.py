"""Finds the amounts in descriptions that are clearly the job's pay."""

from functools import cache, lru_cache, partial

import polars as pl

from job_assets.parsers.distinct import map_distinct
from job_assets.parsers.pay.money import PER, PERIODS_PER_YEAR, any_of, currencies, periods
from job_assets.parsers.pay.text import (
    EXTRA,
    EXTRA_ADJECTIVE,
    ON_TARGET,
    PAY_SCHEMA,
    QUALIFIER,
    RANGE_WORD,
    SCALES,
    UPPER_BOUND,
    Pay,
    pay_reader,
)
from job_assets.parsers.text.passages import ascii_boundaries, distinct_passages, passages_with
from job_assets.parsers.vocabulary import Vocabularies

_ANCHORS = (
    "[$€£₹¥]",
    r"(?:salar|Salar|SALAR|alaire|mpensation|CTC|ehalt|gütung|Lön|lön|Pay:|ay range"
    r"|ay Range|ay rate|ay Rate)[^\n.0-9]{0,40}[0-9][0-9,. –-]*(?:[0-9]{3}|[kKL]|/ ?h|per h|an h|hr)"
    "|USD|EUR|GBP|CHF|PLN|LPA|万円",
    r"000[^\n]?[^\n]?(?:[A-Z]{3}[^A-Za-z]|kr[ ./o]|:-|zł|Kč|[Ee]uro|円)",
)
_PAY_WORD = (
    r"salar(?:y|ies|is|io|ial|iale)|salário|salaire|\bpa(?:y|ys|ying|yrate|yment)\b|compensation|\bcomp\b|\bwages?\b"
    r"|remunera|rémunéra|\brates?\b|\bbase\b|\bearn(?:ings?|ing potential)?\b|\bote\b|\bctc\b|\bincome\b|hiring range"
    r"|(?:role|position|job) starts at|\b(?:be|get|are) (?:paid|compensated)\b|\bbudgeted\b|\b(?:to|can|will) make $"
    r"|(?:^ ?|[.;:] )starting at $|\brange\b|gehalt|vergütung|lohn\b|verdienst|lön\b|løn|loon\b|sueldo|retribu"
    r"|stipendio|\bral\b|wynagrodzenie|palkka|\bmzda|\btjm\b|給|年収"
)
_OTHER_WORD = (
    rf"\b(?:{EXTRA}|stipends?|insurance|tuition|assistance|assets|sales of|in sales|grants?|invest(?:ed|ments?)|backed"
    r"|fundrais[a-z]+|deals?|quotas?|portfolios?|projects|contracts|accounts|savings?|costs?|fees?|worth|valued?"
    r"|credits?|discounts?|contributions?|hra|hsa|fsa|gift|prizes?|awards?|referrals?|donat[a-z]+|turnover|premiums?"
    r"|coverage|benefit of|top (?:performers|earners|reps|agents)|wellness|gym|spend|loans?|repayment|mileage"
    r"|price[sd]?|save[sd]?|household|incomes|acv|purchases?|transactions|scholarships?|raises?|increases? of)\b"
    r"|\b(?:extra|additional) $|\b(?:clients|customers|families|users) (?:who )?(?:earn|mak|pay)[a-z]*"
    r"|budget(?:s|ing|\b)|zuschuss|gutschein|umsatz|bidrag|omsätt|värde|vergoeding"
)
# "Salary plus bonus: $90,000" still speaks of the salary.
_ASIDE = rf"\([^()]*\)|(?:\+|&|\b(?:plus|and|with|including|excluding|without|before)\b) ?(?:[a-z]+ )?(?:{EXTRA})\b ?:"
# So do "the salary for the Grants Manager is" and "the range, not including equity, is".
_INSERTED = (
    r"(salary|pay|compensation|rate|range)(?: for (?:the|this|an?|our) (?:[a-z/&,-]+ ){1,6}?"
    r"|(?: for this [a-z]+)?, (?:not including|excluding|exclusive of|before)[^,#]*, )(is|will be|ranges)\b"
)
_OTHER_NOUN = (
    rf"(?:{EXTRA}|stipend|insurance|life|tuition|assets|sales|market|grant|investment|savings|credit|gift|award"
    r"|tips|contribution|premium|deals?|quota|budgets|projects?|contracts|accounts|customers|users|fee|loan|assistance|acv"
    r"|[a-z]*(?:gutschein|zuschuss|budget|bonus|prämie)[a-z]*)\b"
)
_OTHER_AFTER = rf"^\+? ?(?:(?:{EXTRA_ADJECTIVE}) ){{0,3}}{_OTHER_NOUN}|^ ?(?:%|/ ?(?:[a-mo-z]|n[^e])|per )"
# "$85+ million", and "the mid $60s".
_NO_AMOUNT_AFTER = r"^[+ -]*(?:[mb]|tr|quadr)illion|^'?s\b"
_PURPOSE_AFTER = r"^ (?:for|towards?|to (?:spend|use|cover|help|support)|in|of) "
_OTHER_SOON_AFTER = rf"^\+? ?(?:[a-z][a-z-]* ){{0,3}}{_OTHER_NOUN}"
_JOINED_AFTER = (
    r"^\+? ?(?:plus|and|along|with|including|incl|or|depending|doe|based|salary|base|ote|before|excluding)\b"
)
_PAY_AFTER = r"^[+ (-]*(?:[a-z]+ )?(?:salary|base|ote|doe|gross|brutto|bruto|brut|gehalt|depending on exp)\b"
_PERIOD_WORD = (
    r"hourly|per hour|annual|yearly|per year|monthly|per month|weekly|daily|day rate|jahres|monats|stundenlohn"
)

# "If you charge $120/hr" promises nothing.
_SUPPOSED = r"\b(?:if you|imagine|suppose)\b(?: [a-z']+){0,2} (?:make|earn|charge|bill|sell|close)[^.]*$"

# "$60,000 to a maximum of $80,000", "$60,000 (entry) - $80,000", "high $70,000s to mid $80,000s".
_WORDY_RANGE = (
    r"([0-9]k?|/year|/hour)(?:(?: \((?:entry|min|low|junior)[a-z ]*\)| in (?:our|the) lowest[a-z ]*?) (?:up to|to|-) "
    r"|s? (?:up to|to|and) (?:a (?:maximum|max|high) of |(?:the )?(?:low|mid|high)[ -]))([$€£][0-9,.]+)s?"
)

_HEADLINE = r"^[^$]+(?:[ ,] ?[-–|;] ?|[(|;] ?)$"
_ENDS_HEADLINE = r"^[ +)]*(?:$|plus |approx|total|[,+])"

_ROLE = (
    r"\b(?:developer|engineer|architect|admin|administrator|analyst|manager|consultant|specialist|director|lead|dba"
    r"|programmer|designer|scientist|technician|tester|support|accountant|controller|coordinator|nurse|driver|expert"
    r"|assistant|representative|executive|officer|supervisor|therapist|mechanic|operator|dev|devops|pm|qa|vp|cto)s?\b"
)
# A job's title, up to its first sum: it names a role and is no sentence.
_TITLE = rf"^[^$€£]*{_ROLE}[^$€£]*[$€£]|^[$€£][^ ]+ [^$€£]*{_ROLE}"
_PROSE = r"^[^$€£]*\b(?:we|you|your|our|will|is|are|has|have|that|who|experience|manag(?:e|es|ed|ing))\b"
_ENDS_TITLE = r"^[ +)]*(?:$|[^a-z ]|w/|w-?2|c2c|contract)"
_THOUSANDS = r"[^0-9.,](?:[3-9][0-9]|[1-3][0-9]{2})(?:k|,[0-9]{3})"
# Too large for the bonus that a title may list next.
_SALARY_SIZED = r"[^0-9.,](?:[89][0-9]|[1-3][0-9]{2})(?:k|,000)"
_HOURLY_RANGE = r"[$€£][1-9][0-9][0-9.]* ?(?:-|–|to) ?[$€£]?[0-9.]+ ?(?:/ ?|per |an )h"

# Where a sum stands, from the least to the most like pay.
_HAS_PURPOSE, _UNMARKED, _OPENS_LINE, _NAMED, _LABELLED = range(5)
_WAGE_SIZED_USD = (20_000, 400_000)


@cache
def _phrase_pattern(vocabularies: Vocabularies) -> str:
    """Any number or range with the currency, multiplier and period around it. Looser than the reader of pay strings."""

    def whole(spellings: list[str]) -> str:
        words = [spelling for spelling in spellings if spelling[-1].isascii() and spelling[-1].isalpha()]
        return rf"(?:{any_of(words)}\b|{any_of(set(spellings) - set(words))})"

    known = periods(vocabularies)
    spellings = list(currencies(vocabularies).by_spelling)
    signs = any_of(spelling for spelling in spellings if not spelling[0].isascii() or not spelling[0].isalpha())
    before = rf"(?:(?:\b{any_of(spellings)}\.? ?)?{signs} ?|\b{any_of(spellings)}\.? ?)?"
    number = r"[0-9]+(?:[,.'’][0-9]+|,? [0-9]{3}\b)*(?:[,./]-)?"
    qualifiers = rf"(?: ?(?:{QUALIFIER})\b){{0,2}}"
    per = rf"(?:-? ?p?/ ?(?:per |one )?|[ (]*(?:{PER}) (?:single )?)"
    period = rf"{qualifiers}(?:{per}{whole(list(known.units))}|[ /(]*{whole(list(known.words))})| ?(?:hr|hour|year)\b"
    behind = rf"(?: ?{whole(spellings)}){{0,2}}(?:/(?:usd|cad|eur)\b)?"
    amount = rf"{before}{number}(?: ?{whole(list(SCALES))})?(?: ?\+)?{behind}(?:{period})?"
    return ascii_boundaries(rf"(?:\b(?:{UPPER_BOUND}|to) )?{amount}(?:\.? ?(?:[‐-―−]|{RANGE_WORD}) ?{amount})?")


def _has(text: pl.Expr, pattern: str) -> pl.Expr:
    return text.str.contains(ascii_boundaries(pattern)).fill_null(False)


def _phrases(passages: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """Each number in `passages`, with the text just before and after it."""
    piece = pl.col("piece")
    plain = (
        pl.col("passage")
        .str.replace_all(r"([a-z]|[0-9]K|DOE|USD)([A-Z][a-z])", "$1 ; $2")
        .str.to_lowercase()
        .str.replace_all(r"[*_\\\x1f\t\xa0\u202f]|, ca |fort worth", " ")
        .str.replace_all("â[\x80€][\x93\x94“”]", "-")  # A dash in text that was decoded wrongly at its source.
        .str.replace_all("â£", "£", literal=True)
        .str.replace_all(rf"(salary|compensation|pay) (?:and|plus|&|\+) (?:{EXTRA}) ", "$1 ")
        .str.replace_all("  +", " ")
        .str.replace_all(r" 40[13] ?\(?[kb]\)?", " pension")
        .str.replace_all(r"/ ?(?:w-?2|c2c|1099)", " ")
        .str.replace_all(r"([a-z] (?:[0-9]|365|20[012][0-9])) ?- ?([$€£])", "$1 ; $2")  # A grade or a version.
        .str.replace_all(_WORDY_RANGE, "$1 to $2")
        .str.replace_all(r"([0-9k])\+([a-z])", "$1 +$2")
    )
    opening = pl.col("passage").str.head(150)
    pieces = passages.with_columns(plain).select(
        "key",
        "previous",
        is_title=_has(opening, _TITLE) & ~_has(opening, _PROSE),
        piece=pl.col("passage").str.replace_all(_phrase_pattern(vocabularies), "\x1f$0\x1f").str.split("\x1f"),
    )
    pieces = pieces.with_columns(place=pl.int_ranges(piece.list.len())).explode("piece", "place")
    opens_line = (pl.col("place") == 1) & (piece.shift(1).str.len_bytes() < 30)
    heading = pl.when(opens_line).then(pl.col("previous").str.to_lowercase()).otherwise(pl.lit(""))
    earlier = pl.when(pl.col("place") > 1).then(piece.shift(3).str.tail(120) + " # ").otherwise(pl.lit(""))
    is_sum = (pl.col("place") % 2 == 1) & piece.str.contains("[$€£]")
    return pieces.select(
        "key",
        "place",
        opens_line=opens_line,
        # A first line is often the job's title: "Perl Developer - $130K".
        in_headline=(pl.col("place") == 1)
        & (pl.col("previous") == "")
        & piece.shift(1).str.len_chars().is_between(6, 93)
        & piece.shift(1).str.contains(_HEADLINE),
        in_title=pl.col("is_title") & pl.when(is_sum).then("key").is_first_distinct() & is_sum,
        phrase=piece.str.head(120),
        before=pl.concat_str(heading, pl.lit(" "), earlier, piece.shift(1).str.tail(200)),
        after=piece.shift(-1).str.head(50),
    ).filter(pl.col("place") % 2 == 1, pl.col("phrase").str.contains("[^0-9 ,.+-]|[0-9][, .]?[0-9]{3}"))


def _candidates(phrases: pl.DataFrame) -> pl.DataFrame:
    """The phrases that the words around them do not rule out, and how firmly those words call them pay."""
    before, phrase, after, sentence = pl.col("before"), pl.col("phrase"), pl.col("after"), pl.col("sentence")
    own_sentence = (
        before.str.replace_all(ascii_boundaries(_ASIDE), " ")
        .str.replace(r"^.*(?:[a-z]{4}| off)[.!] ", "")
        .str.replace(ascii_boundaries(_INSERTED), "$1 $2")
    )
    words = sentence.str.extract_all(ascii_boundaries(f"{_PAY_WORD}|{_OTHER_WORD}")).list.eval(
        pl.element().filter(~pl.element().is_in(["range", "rate"]) | (pl.int_range(pl.len()) == 0))
    )
    nearest, is_named, in_title = pl.col("nearest"), pl.col("is_named"), pl.col("in_title")
    follows_label = _has(before, r"(?:salary|base|pay|rate|range)(?: is| of| to)?[ :-]*$")
    # A counted repeat of any character is slow to compile, so the text is cut to length instead.
    is_labelled = _has(after, _PAY_AFTER) | (is_named & _has(sentence.str.tail(60), f"(?:{_PAY_WORD})[^#(]*\\(?$"))
    is_added_to = phrase.str.ends_with(" +")
    is_other = _has(after, _OTHER_AFTER) | (
        _has(after, _OTHER_SOON_AFTER) & ~_has(after, _JOINED_AFTER) & ~follows_label
    )
    next_label_follows = (follows_label & _has(after, rf"^ {_OTHER_NOUN}:")) | (
        _has(after, "^ (?:bonus|equity|commission|relocation)") & _has(before, r"(?:salary|pay)(?: range)?: ?$")
    )
    is_titles_pay = in_title & _has(phrase, _SALARY_SIZED) & ~_has(after, "^ (?:sign|loan|budget|quota|grant|deal)")
    # In a title, or before an hourly range, a word such as "credit" counts only if it leads straight into the sum.
    leads_in = sentence.str.replace(r"(?: of| is| at| from| over)?[ :]*$", "").str.ends_with(nearest.str.strip_chars())
    speaks_for_itself = (in_title | _has(phrase, _HOURLY_RANGE)) & ~leads_in
    return (
        phrases.lazy()
        .filter(
            is_added_to | next_label_follows | is_titles_pay | ~is_other,
            ~_has(before.str.tail(70), _SUPPOSED),
            ~_has(after, _NO_AMOUNT_AFTER),
        )
        .with_columns(sentence=own_sentence)
        .with_columns(nearest=words.list.last(), period=sentence.str.extract_all(_PERIOD_WORD).list.last())
        .with_columns(is_named=_has(nearest, f"^(?:{_PAY_WORD})") | _has(after, _PAY_AFTER))
        .filter(is_named | nearest.is_null() | speaks_for_itself)
        .select(
            "key",
            "phrase",
            "period",
            is_on_target=_has(phrase, ON_TARGET)
            | _has(after, rf"^[ (]*{ON_TARGET}")
            | _has(before, rf"{ON_TARGET}(?: (?:of|is|are|range|for|this|role|from|between))*[ :)-]*$"),
            bound=before.str.extract(ascii_boundaries(r"\b(min|max)(?:imum)?\b[a-z .:]{0,25}$")),
            standing=pl.when(
                is_labelled
                | (in_title & (_has(phrase, _THOUSANDS) | _has(after, _ENDS_TITLE)))
                | (pl.col("in_headline") & (is_added_to | _has(after, _ENDS_HEADLINE)))
            )
            .then(_LABELLED)
            .when(is_named)
            .then(_NAMED)
            .when(_has(after, _PURPOSE_AFTER))
            .then(_HAS_PURPOSE)
            .when(pl.col("opens_line") | is_added_to | in_title)
            .then(_OPENS_LINE)
            .otherwise(_UNMARKED),
        )
        .collect()
    )


def _is_marked_enough(pay: Pay, standing: int, evident: str | None, rough_usd: float) -> bool:
    """The less an amount looks like pay by itself, the closer a word for pay must stand."""
    is_range = len(pay.ends) == 2
    if not pay.currency_code:
        return standing == _LABELLED and (evident == "yearly" or pay.salary_frequency is not None)
    if pay.salary_frequency:
        least, most = _WAGE_SIZED_USD
        is_wage_sized = least <= rough_usd * PERIODS_PER_YEAR.get(pay.salary_frequency, 0) <= most
        if standing == _HAS_PURPOSE and pay.salary_frequency != "hourly":
            return is_range and is_wage_sized
        is_usual = pay.salary_frequency == "hourly" or (pay.salary_frequency == "yearly" and is_wage_sized)
        return is_range or is_usual or standing >= _OPENS_LINE
    if is_range:
        return standing >= _NAMED or (evident == "yearly" and pay.ends[1] <= 2.5 * pay.ends[0])
    return standing == _LABELLED


@lru_cache(maxsize=100_000)
def _believable_pay(
    vocabularies: Vocabularies, phrase: str, period_word: str | None, standing: int, country_code: str | None
) -> Pay:
    pay = pay_reader(vocabularies).read(phrase, country_code)
    if not pay.ends:
        return Pay()
    known = currencies(vocabularies)
    currency = known.yardstick(pay.currency_code, country_code)
    is_range = len(pay.ends) == 2
    evident = currency.evident_frequency(pay.ends[0], pay.ends[-1])
    is_bare_number = not (pay.currency_code or is_range or pay.salary_frequency or "k" in phrase)
    if is_bare_number or not _is_marked_enough(pay, standing, evident, pay.ends[-1] / currency.rough_per_usd):
        return Pay()
    hinted = pay_reader(vocabularies).stated_period(period_word or "")
    for frequency in [pay.salary_frequency] if pay.salary_frequency else [hinted, evident]:
        if frequency in PERIODS_PER_YEAR:
            yearly_usd = [end * PERIODS_PER_YEAR[frequency] / currency.rough_per_usd for end in pay.ends]
            if yearly_usd[-1] >= (5000 if currency.rough_per_usd < 2 else 1000) and yearly_usd[-1] <= 1.5e6:
                return pay._replace(salary_frequency=frequency)
    is_open = is_range and not pay.salary_frequency and pay.ends[-1] / currency.rough_per_usd < 20_000
    return pay if is_open else Pay()


def described_pay(descriptions: pl.Series, country_codes: pl.Series, vocabularies: Vocabularies) -> pl.DataFrame:
    """`row` and the first believable pay of each description that states one. On-target earnings come last."""
    found = passages_with(descriptions, lambda text: pl.any_horizontal(map(text.str.contains, _ANCHORS)))
    if found.is_empty():
        return pl.DataFrame(schema={"row": pl.UInt32, **PAY_SCHEMA})
    passages, uses = distinct_passages(found.drop("following"))
    candidates = uses.join(_candidates(_phrases(passages, vocabularies)), on="key", maintain_order="left_right")
    arguments = candidates.select("phrase", "period", "standing", country=country_codes.gather(candidates["row"]))
    pay = candidates.select("row", "bound", "is_on_target").hstack(
        map_distinct(arguments, partial(_believable_pay, vocabularies), PAY_SCHEMA)
    )
    amount = pl.coalesce("salary_max", "salary")
    # Forms give the two ends on lines of their own: "Minimum: $18.35", "Maximum: $22.93".
    is_closed_below = (pl.col("bound") == "min") & (pl.col("bound").shift(-1) == "max") & (amount < amount.shift(-1))
    upper_end = pl.when(is_closed_below, pl.col("row") == pl.col("row").shift(-1)).then(amount.shift(-1))
    return (
        pay.filter(amount.is_not_null())
        .with_columns(pl.col("salary_max").fill_null(upper_end))
        .sort("is_on_target", maintain_order=True)
        .unique("row", keep="first")
        .drop("bound", "is_on_target")
    )
