"""Maps the tags that a source supplies onto the vocabulary, and tells an unknown tag from junk."""

import polars as pl

from job_assets.parsers.skills.context import with_context
from job_assets.parsers.skills.meaning import in_their_sense
from job_assets.parsers.skills.search import PLACE, find_terms
from job_assets.parsers.skills.terms import Lexicon, term_key

_MAX_TAG_CHARS = 30
_MAX_TAG_WORDS = 3
# A list with a longer piece is prose, and what stands between its commas is no tag.
_MAX_LIST_WORDS = 10
_TAG_SHAPE = r"^\.?\w[\w+#./&' -]*$"
# Words of a sentence, of the terms of employment, or of a pointer to the description.
_JUNK = (
    r"\b(?:and|or|the|with|in|on|to|for|is|are|an?|as|at|any|all|etc|e\.g|i\.e|must|have|not|no|will|we|you|our|only"
    r"|see|below|above|refer|please|description|details|jd|job|required|requirements|preferred|plus|years?|yrs?|months?"
    r"|experienced?|exp|knowledge|ability|strong|good|excellent|skills?|degree|bachelors?|n/a|na|none|null|nan|tbd"
    r"|others?|misc|(?:full|part) ?time|contract(?:or)?$|permanent|temporary|freelance|intern(?:ship)?|w2|c2c|c2h|1099"
    r"|corp|hire|telecommut\w*|travel (?:not )?required|remote$|on ?site|citizens?|h1b|senior|junior|sr|jr|level)\b"
)
# A job title, or a word so vague that it tells postings apart by nothing.
_SAYS_NO_SKILL = (
    r"\b(?:manager|director|supervisor|recruiter|analyst|engineer|developer|architect|administrator|admin|consultant"
    r"|coordinator|specialist|technician|tester|designer|executive|writer|lead)s?$"
    r"|^(?:management|projects?|analysis|lifecycle|automated|software|systems?|applications?|case|test|performance|data"
    r"|support|computer|quality|technical|enterprise|develop|build|functional|business|implement|configure|install"
    r"|product|solutions?|benefits|next|manual|code|digital|analytical|financial|materials|foundation|release)$"
)
# What may stand beside a known skill without making the tag a different one.
_FILLER = (
    r"\b(?:developers?|development|engineers?|engineering|programm\w+|admin\w*|architect|consultant|analyst|lead|expert"
    r"|specialist|frameworks?|tools?|platforms?|languages?|technolog\w+|scripting|servers?|databases?|services?|suite"
    r"|core|advanced|basic|certified|certification|microsoft|ms|apache|ibm|adobe|amazon|google|js|v?\d[\dx.]*[a-z]?)\b"
)


def tags_in(lists: pl.Series, lexicon: Lexicon) -> pl.DataFrame:
    """row, tag: every tag of every list, in no order and perhaps more than once."""
    pieces = (
        lists.str.replace_all(r"[;|\n]", ",")
        .str.split(",")
        .to_frame("piece")
        .with_row_index("row")
        .explode("piece")
        .with_columns(pl.col("piece").str.strip_chars())
        .filter(pl.col("piece") != "")
    )
    is_prose = pl.col("piece").str.count_matches(" ", literal=True).max().over("row") >= _MAX_LIST_WORDS
    return (
        pieces.with_columns(is_prose=is_prose)
        .join(_tags_of_pieces(pieces["piece"].unique(), lexicon), on="piece")
        .filter(~pl.col("is_prose") | pl.col("tag").is_in(lexicon.skills["tag"].implode()))
        .select("row", "tag")
    )


def _tags_of_pieces(pieces: pl.Series, lexicon: Lexicon) -> pl.DataFrame:
    label = (
        pl.col("piece")
        .str.to_lowercase()
        .str.replace_all(r"\s+", " ")
        .str.strip_chars_start(" *•·-#([\"'")
        .str.strip_chars_end(" *.:!?)]\"'")
    )
    looked_up = (
        pieces.to_frame()
        .with_columns(label=label)
        .with_columns(key=term_key(pl.col("label")))
        .join(lexicon.terms.select("key", "tag", "rule"), on="key", how="left")
    )
    unknown = looked_up.filter(pl.col("rule").is_null()).with_row_index("row")
    if unknown.is_empty():
        return looked_up.select("piece", "tag").drop_nulls()

    # Among a few words offered as a skill, "Go" or "excel" needs no further context. In prose it does.
    is_short = unknown["key"].str.count_matches(r"[^\s/]+") <= _MAX_TAG_WORDS
    is_tag_like = is_short & ~unknown["key"].str.contains(_JUNK)
    found = find_terms(unknown.select(sentence="piece", place=pl.lit("title", PLACE)), lexicon)
    is_trusted = is_tag_like.gather(found["row"]) & (found["key"].str.len_chars() > 2)
    trusted = found.with_columns(rule=pl.when(is_trusted).then(pl.lit("aliases")).otherwise("rule"))
    mentioned = in_their_sense(with_context(trusted))
    # A long piece would otherwise be hashed once for every repeat of a skill in it.
    mentioned = mentioned.select("row", "tag").unique()

    words = pl.col("key").str.replace_all(_FILLER, "").str.count_matches(r"\w+")
    known_words = found.group_by("row").agg(known_words=words.sum())
    kept = (
        unknown.filter(is_tag_like, pl.col("label").str.len_chars().is_between(2, _MAX_TAG_CHARS))
        .filter(pl.col("label").str.contains(_TAG_SHAPE), pl.col("label").str.contains(r"\p{L}"))
        .filter(~pl.col("key").str.contains(_SAYS_NO_SKILL))
        .join(known_words, on="row", how="left")
        .filter(words > pl.col("known_words").fill_null(0))
    )
    return pl.concat(
        [
            looked_up.select("piece", "tag").drop_nulls(),
            pl.DataFrame([unknown["piece"].gather(mentioned["row"]), mentioned["tag"]]),
            kept.select("piece", tag="label"),
        ]
    )
