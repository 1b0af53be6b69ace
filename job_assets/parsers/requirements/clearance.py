"""Whether a job needs a government's security clearance, or the ability to get one."""

import polars as pl

from job_assets.parsers.parts.statements import Statements
from job_assets.parsers.text.plain import has, rewritten

_CLEARANCE = (
    r"\b(?:security|secret|ts|sci|dod|doe|dhs|government(?:al)?|federal|sc|dv|ctc|nato|baseline|confidential|[ql]"
    r"|active|interim|poly(?:graph)?|ssbi|suitability)\)?(?:[ -]level)? clearance|\bts ?/ ?sci\b|\btop[ -]secret\b"
    r"|\b(?:sc|dv) clear|\bnv[12]\b|\b(?:obtain|maintain|hold|possess|eligible for)(?:ing)? (?:an? )?(?:clearance"
    r"|public trust)|\bclearance(?: level| type| required)?[a-z ]{0,25}: ?(?:secret|top|ts|yes|public|required"
    r"|active)|^clearance required$|public trust\)? (?:clearance|position|level|background|suitab|determ|\(|required)"
    r"|requires? an? public trust|security vetting|sakerhets(?:provning|provad|klass)|sicherheitsuberprufung"
    r"|veiligheidsonderzoek|habilitation (?:au )?(?:secret|defense|confidentiel|de securite)"
    r"|habilitacion (?:personal )?de seguridad"
)
_NOT_NEEDED = (
    r"\b(?:no|without an?|not (?:require|need|sponsor)(?: an?| for an?)?) (?:[a-z]+ ){0,2}clearance"
    r"|clearance[a-z /]{0,40}[:?] ?(?:none|no|n/a|not)\b|\b(?:may|might|could) (?:also )?(?:be )?(?:requir|need"
    r"|subject)|\b(?:some|many|most|certain) (?:of our )?(?:[a-z]+ )?(?:positions|roles|jobs)"
    r"|\bif (?:required|applicable)|\bkan (?:[a-z.]+ ){0,4}(?:placer|sakerhets)|vissa (?:fall|tjanster|befattningar)"
)
_ANSWERED = r"(?i)^(?:yes|secret|top secret|ts|public trust|active)\b"


def clearance_columns(demands: Statements) -> pl.DataFrame:
    """`security_clearance` and `clearance_evidence` for each posting."""
    is_label = has(r"clearance[a-z /]*[:?]$")
    is_needed = pl.when(is_label).then(has(_ANSWERED, column="following")).otherwise(has(_CLEARANCE))
    stated = (
        demands.about("clearance")
        .with_columns(rewritten(pl.col("words"), (r"\bu\.s\.", "us")))
        .filter(is_needed & ~has(_NOT_NEEDED))
        .select("row", security_clearance=True, clearance_evidence=demands.evidence("clearance"))
    )
    return demands.for_each_posting(stated.unique("row", keep="first"))
