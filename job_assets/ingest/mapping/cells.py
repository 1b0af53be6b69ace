"""A cell without what a web page or a scraper put around its value."""

import polars as pl

from job_assets.ingest.postings import with_scheme

AMOUNT = r"^[-+]?[\d\s.,'’]*\d([eE][-+]?\d+)?$"
# What scrapers and statistics programs write for nothing.
MISSING = ("-1", "-1.0", "-1,0", "NA", "[]", "{}", "Unknown", "Not Specified", "Not specified", "Not Available")

# How much of a job is remote, as a share or in a word.
WHOLLY, PARTLY = r"(?i)^(100|full|total|always)", r"(?i)^(50|part(ial|iel|ly)|sometimes|occasional|punctual)"

_BEFORE_DATE = (
    r"(?i)^((posted|published|listed|online seit|veröffentlicht|publiée?|publicad[oa]|опубликован[оа])"
    r"( (on|am|le|el|em))? ?:? |[\pL ]{2,25}: )"
)
# In Markdown, HTML or a spreadsheet's formula.
_WRAPPED_LINK = r"""(?i)^(?:\**\[.*\]\(|(?:<\w[^>]*>\s*)*<a [^>]*href=["']|=HYPERLINK\(")(https?://[^\s"')]+)"""
# As open data portals write one after its label, and as pages leave out the scheme.
ENCLOSED_LINK = r"^[^\[\n]{0,100} \((https?://[^\s()]+)\)$|^(//\w)"
_LINK_TEXT = r"^\**\[([^\]]+)\]\(https?://\S+\)\**$"
# Badges that Indeed and LinkedIn put inside the title's element.
_BADGE_BEFORE, _BADGE_AFTER = r"^new\n?(\p{Lu})", r"\s*- job post$|(\n.*)? with verification$"
# Glassdoor and Naukri show a rating right after the name: "Teapot\n3.9", "Teapot4.11873 Reviews".
_RATING = r"(?i)\s*\n\s*([1-5][.,]\d)\s*★?$|\s*([1-5]\.\d)\s*(?:★|\(?[\d,.]*k?\s*reviews?\)?)$"
# One name may end so, as "Web 3.0" does. It takes many to show that they are ratings.
BARE_RATING = r"\s*([1-5]\.\d)$"


def link_in(cell: pl.Expr) -> pl.Expr:
    return pl.coalesce(cell.str.extract(_WRAPPED_LINK), with_scheme(cell))


def bare_link(cell: pl.Expr) -> pl.Expr:
    """Apart from `link_in`, since a posting's id may come from its link, and only a mapping may change that."""
    return cell.str.replace(ENCLOSED_LINK, "${1}${2}").str.replace("^//", "https://")


def date_in(cell: pl.Expr) -> pl.Expr:
    return cell.str.replace(_BEFORE_DATE, "")


def line_in(cell: pl.Expr, column: str) -> pl.Expr:
    """Without a link around it, its column's name before it, or the dash that parted it from the next value."""
    label = rf"(?i)^{pl.escape_regex(column)}\s*[:：]\s*"
    return cell.str.replace(_LINK_TEXT, "$1").str.replace(label, "").str.replace(r"\s+[-–·|]$", "")


def title_in(cell: pl.Expr) -> pl.Expr:
    return cell.str.replace(_BADGE_BEFORE, "$1").str.replace(_BADGE_AFTER, "")


def name_and_rating(cell: pl.Expr, has_bare_ratings: bool) -> tuple[pl.Expr, pl.Expr]:
    rating = f"{_RATING}|{BARE_RATING}" if has_bare_ratings else _RATING
    return cell.str.replace(rating, ""), pl.coalesce(cell.str.extract_groups(rating).struct.unnest())
