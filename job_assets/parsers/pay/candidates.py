"""Finds the sums in passages, and weighs the words around each."""

from enum import IntEnum
from functools import cache

import polars as pl

from job_assets.parsers.pay import cues
from job_assets.parsers.pay.money import PER, any_of, currencies, periods
from job_assets.parsers.pay.words import EXTRA, ON_TARGET, QUALIFIER, RANGE_WORD, SCALES, UPPER_BOUND
from job_assets.parsers.text.passages import ascii_boundaries
from job_assets.parsers.vocabulary import Vocabularies


class Standing(IntEnum):
    """Where a sum stands, from the least to the most like pay."""

    HAS_PURPOSE = 0
    UNMARKED = 1
    OPENS_LINE = 2
    NAMED = 3
    LABELLED = 4
    RIGHT_AFTER_LABEL = 5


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
    number = r"[0-9]+(?:[,.'’万][0-9]+|,? [0-9]{3}\b)*(?:[,./]-)?"
    qualifiers = rf"(?: ?(?:{QUALIFIER})\b){{0,2}}"
    per = rf"(?:-? ?p?/ ?(?:per |one )?|[ (]*(?:{PER}) (?:single )?)"
    period = rf"{qualifiers}(?:{per}{whole(list(known.units))}|[ /(]*{whole(list(known.words))})| ?(?:hr|hour|year)\b"
    behind = rf"(?: ?{whole(spellings)}){{0,2}}(?:/(?:usd|cad|eur)\b)?(?: ?[·•x× ] ?[12][0-9]薪)?"
    amount = rf"{before}{number}(?: ?{whole(list(SCALES))}(?:\. руб)?)?(?: ?\+)?{behind}(?:{period})?"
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
        .str.replace_all(r"[*_\x1f\t\xa0\u202f]|, ca |fort worth|est[- ]cost|cost of l(?:iving|abou?r)", " ")
        .str.replace_all("â[\x80€][\x93\x94“”]", "-")  # A dash in text that was decoded wrongly at its source.
        .str.replace_many(["â£", "kč", " mind. ", "\\"], ["£", "czk", " ab ", ""])
        .str.replace_all(rf"(salary|compensation|pay) (?:and|plus|&|\+) (?:{EXTRA}) ", "$1 ")
        .str.replace_all(r"( |[a-z]{2})40[13] ?\(?[kb]\)?", "$1 pension")
        .str.replace_all(r"([0-9])(\$[0-9])", "$1 ; $2")  # A lost line break between two sums.
        .str.replace_all("  +", " ")
        .str.replace_all(r"/ ?(?:w-?2|c2c|1099)|[1-5](?:st|nd|rd|th) | \+ ?vat", " ")
        .str.replace_all(r"([a-z] (?:[0-9]|365|20[012][0-9])) ?- ?([$€£])", "$1 ; $2")  # A grade or a version.
        .str.replace_all(r"([$£][0-9,.]+) [-–] [$£][0-9,.]+( [-–] [$£][0-9])", "$1$2")  # The second is a midpoint.
        .str.replace_all(cues.INDIAN_LABEL, "pay$1")
        .str.replace_all(cues.WORDY_RANGE, "$1 to $2")
        .str.replace_all(r"([0-9k])\+([a-z])", "$1 +$2")
    )
    marked = (
        pl.col("passage")
        .str.replace_all(_phrase_pattern(vocabularies), "\x1f$0\x1f")
        # The pattern's word boundaries are ASCII, so it finds rand in "für 15" and an hour in "/hónap".
        .str.replace_all("([à-öø-ž])\x1f([a-z]+ ?)", "$1$2\x1f")
        .str.replace_all("([a-z])\x1f([à-öø-ž][a-zà-ž]*)", "$1$2\x1f")
    )
    opening = pl.col("passage").str.head(150)
    pieces = passages.with_columns(plain).select(
        "key",
        "previous",
        "is_title",
        reads_as_title=pl.col("is_title") | (_has(opening, cues.TITLE) & ~_has(opening, cues.PROSE)),
        piece=marked.str.split("\x1f"),
    )
    pieces = pieces.with_columns(place=pl.int_ranges(piece.list.len())).explode("piece", "place")
    opens_line = (pl.col("place") == 1) & (piece.shift(1).str.len_bytes() < 30)
    heading = pl.when(opens_line).then(pl.col("previous").str.to_lowercase()).otherwise(pl.lit(""))
    earlier = pl.when(pl.col("place") > 1).then(piece.shift(3).str.tail(120) + " # ").otherwise(pl.lit(""))
    is_sum = (pl.col("place") % 2 == 1) & (
        piece.str.contains("[$€£]") | (pl.col("is_title") & piece.str.contains(cues.SUM_IN_TITLE))
    )
    return pieces.select(
        "key",
        "place",
        "is_title",
        opens_line=opens_line,
        # A first line is often the job's title: "Perl Developer - $130K".
        in_headline=(pl.col("place") == 1)
        & (pl.col("previous") == "")
        & piece.shift(1).str.len_chars().is_between(6, 93)
        & piece.shift(1).str.contains(cues.HEADLINE),
        in_title=pl.col("reads_as_title") & pl.when(is_sum).then("key").is_first_distinct() & is_sum,
        is_under_low_end=(pl.col("place") == 1)
        & (piece.shift(1).str.strip_chars(" –—-") == "")
        & pl.col("previous").str.to_lowercase().str.contains(cues.LOW_END_ON_ITS_LINE),
        gap=piece.shift(1).str.tail(80),
        phrase=piece.str.head(120),
        before=pl.concat_str(heading, pl.lit(" "), earlier, piece.shift(1).str.tail(200)),
        after=piece.shift(-1).str.head(50),
    ).filter(pl.col("place") % 2 == 1, pl.col("phrase").str.contains("[^0-9 ,.+-]|[0-9][, .]?[0-9]{3}"))


def _candidates(phrases: pl.DataFrame) -> pl.DataFrame:
    """The phrases that the words around them do not rule out, and how firmly those words call them pay."""
    before, phrase, after, sentence = pl.col("before"), pl.col("phrase"), pl.col("after"), pl.col("sentence")
    own_sentence = (
        before.str.replace_all(ascii_boundaries(cues.ASIDE), " ")
        .str.replace(r"^.*(?:[a-z]{4}| off)[.!] ", "")
        .str.replace(ascii_boundaries(cues.INSERTED), "$1 $2")
    )
    words = sentence.str.extract_all(ascii_boundaries(f"{cues.PAY_WORD}|{cues.OTHER_WORD}")).list.eval(
        pl.element().filter(~pl.element().is_in(["range", "rate"]) | (pl.int_range(pl.len()) == 0))
    )
    nearest, is_named, in_title = pl.col("nearest"), pl.col("is_named"), pl.col("in_title")
    follows_label = _has(before, r"(?:salary|base|pay|rate|range)(?: is| of| to)?[ :-]*$")
    # A counted repeat of any character is slow to compile, so the text is cut to length instead.
    is_labelled = _has(after, cues.PAY_AFTER) | (
        is_named & _has(sentence.str.tail(60), f"(?:{cues.PAY_WORD})[^#(]*\\(?$")
    )
    is_added_to = phrase.str.ends_with(" +")
    is_labelled |= is_added_to & _has(after, cues.ON_TOP_OF_PAY)
    is_other = _has(after, cues.OTHER_AFTER) | (
        _has(after, cues.OTHER_SOON_AFTER) & ~_has(after, cues.JOINED_AFTER) & ~follows_label
    )
    next_label_follows = (follows_label & _has(after, rf"^ {cues.OTHER_NOUN}:")) | (
        _has(after, "^ (?:bonus|equity|commission|relocation)") & _has(before, r"(?:salary|pay)(?: range)?: ?$")
    )
    is_titles_pay = in_title & _has(phrase, cues.SALARY_SIZED) & ~_has(after, "^ (?:sign|loan|budget|quota|grant|deal)")
    # In a title, or before an hourly range, a word such as "credit" counts only if it leads straight into the sum.
    leads_in = sentence.str.replace(r"(?: of| is| at| from| over)?[ :]*$", "").str.ends_with(nearest.str.strip_chars())
    speaks_for_itself = (in_title | _has(phrase, cues.HOURLY_RANGE)) & ~leads_in
    is_top = _has(before.str.tail(35), cues.TOP_LABEL) | phrase.str.starts_with("max")
    ends_headline = (in_title & _has(after, cues.ENDS_TITLE)) | (
        pl.col("in_headline") & (is_added_to | _has(after, cues.ENDS_HEADLINE))
    )
    return (
        phrases.lazy()
        .filter(
            is_added_to | next_label_follows | is_titles_pay | ~is_other,
            ~_has(before.str.tail(70), cues.SUPPOSED),
            ~_has(after, cues.NO_AMOUNT_AFTER),
        )
        .with_columns(sentence=own_sentence)
        .with_columns(nearest=words.list.last(), period=sentence.str.extract_all(cues.PERIOD_WORD).list.last())
        .with_columns(is_named=_has(nearest, f"^(?:{cues.PAY_WORD})") | _has(after, cues.PAY_AFTER))
        .filter(is_named | nearest.is_null() | speaks_for_itself, ~_has(before.str.tail(25), cues.MIDDLE_LABEL))
        .select(
            "key",
            "phrase",
            "period",
            "is_title",
            is_on_target=_has(phrase, ON_TARGET)
            | _has(after, rf"^[ (]*{ON_TARGET}")
            | _has(before, rf"{ON_TARGET}(?: (?:of|is|are|range|for|this|role|from|between))*[ :)-]*$"),
            is_bottom=_has(before.str.tail(35), cues.BOTTOM_LABEL),
            is_top=is_top,
            is_under_low_end="is_under_low_end",
            may_close_range=(is_top | _has(phrase, cues.TOP_PHRASE))
            & phrase.str.contains("[$€£]|[0-9]{3}|[0-9] ?[k/]")
            & (pl.col("gap").str.len_bytes() < 70)
            & ~_has(pl.col("gap"), cues.MORE_THAN_BASE)
            & ~_has(after, r"^ (?:with|including|incl|in total|total)\b"),
            standing=pl.when(_has(before.str.tail(30), cues.SALARY_LABEL))
            .then(Standing.RIGHT_AFTER_LABEL)
            .when(
                is_labelled
                | (in_title & _has(phrase, cues.WAGE_IN_TITLE))
                | (ends_headline & ~_has(phrase, cues.NO_WAGE))
            )
            .then(Standing.LABELLED)
            .when(is_named)
            .then(Standing.NAMED)
            .when(_has(after, cues.PURPOSE_AFTER))
            .then(Standing.HAS_PURPOSE)
            .when(pl.col("opens_line") | is_added_to | in_title)
            .then(Standing.OPENS_LINE)
            .otherwise(Standing.UNMARKED),
        )
        .collect(engine="in-memory")
    )


def candidates_in(passages: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    """Each `phrase` that may be pay, with its passage's `key`, its `standing`, and what may join it to the next."""
    return _candidates(_phrases(passages, vocabularies))
