"""The few passages of a posting that may state one of its terms, found in one pass for all the parsers of terms."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from job_assets.parsers.parts.parts import parts_of
from job_assets.parsers.text.passages import scanned
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

LONGEST_EVIDENCE = 500

# Cues are literals, matched with case, which is fastest. A stem without its first letter matches in both cases.
_CUES = {
    "sponsorship": (
        "ponsor|ponser|ponsr|PONSOR|VISA|Visa|visa|itizen|ITIZEN|uthoriz|uthoris|UTHORI|elocat|ELOCAT|H-1|H1B|H1-B"
        "|H1b|h1b|mmigrati|O WORK|k permit|k Permit|e permit|t permit|g rights|k rights|g Rights|k Rights|ue Card"
        "|ue card|en Card|en card|eencard|S Person|S person|S. Person|S. person|isum|tserlaub|tsgenehm|fenthalts"
        "|stillst|stillatelse|stilladelse|borgarsk|borgersk|medborgare|gunning|mzug|s de trav|iso de tra|taatsb"
        "|taatsang|uen Karte|visto|zwoleni|esso di|passport|gaporean|ve to remain|t resid|t Resid|yment Pass"
        "|gible to work|gibility to work|tled to work|tted to work|wed to work|sion to work|ght to work|ght to Work"
        "|ghts to work|ive and work|gally work|gally able|able to work in|ork legally|k eligib|k Eligib|USC|OPT|LMIA"
        "|AEWV|Tier 2|EU nation|UK nation|UAE Nation|UAE nation|oving cost|oving exp|oving allow|erhuis|lytthj|lyttbi"
        "|ménagement|eubicaci|ationalité|ationaliteit|acionalidad|rätt att arbeta|à travailler|de travailler"
    ),
    "workplace": (
        "emote|emoto|EMOTE|ybrid|íbrid|YBRID|nsite|n-site|n site|n-Site|n Site|nSite|NSITE|N-SITE|N SITE|n-person"
        "|n-Person|n person|n Person|N PERSON|N-PERSON|N OFFICE|N-OFFICE| office|n Office|-office|-Office|ffice-based"
        "|ffice based|ffice-Based|m Office|m home|m Home|m-home|m-Home|at home|at Home|M HOME|ome-based|ome based"
        "|ome-Based|ome Based|omeoffice|omeOffice|ome Office|ome working|WFH|WFO|elework|elecommut|eletrab|létra"
        "|istans|hemifrån|å plats|å kontoret|or Ort|m Büro|obiles Arbeit|obilen Arbeit|obile Arbeit|obil arbeit"
        "|obil zu arb|on zu Hause|on zuhause|resencial|résentiel|Präsenz|days per week at|days a week at|ur site"
        "|huiswerk|thuis|p kantoor|% distributed|lly distributed|nywhere|irtual position|irtual role|n-campus"
        "|omfort of|days each week"
    ),
    "experience": "year|Year|YEAR|yrs|Yrs| yr| år|-år|Jahr|jährige| ans |nnées|año|jaar|a decade|months of|months exp"
    "|months’|months'",
    "degree": (
        "egree|EGREE|iplom|achelor|ACHELOR|Master|masters|master'|master’|master in|máster|Máster|PhD|Ph.D|PHD|Phd"
        "|Ph. D|octora|igh school|igh School|HIGH SCHOOL|accalaur|GED|MBA|BS|BA |BA/|B.S|B.A|MS |MS/|MS,|MA |M.S|M.A"
        "|MSc|MSN|MSW|BEng|MEng|B.Tech|HBO|hbo|WO |WO-|wo-|J.D|xamen|ymnasi|ögskol|kademisk|niversitetsut|ivilingenj"
        "|tudium|schulabschl|bitur|ac+|ac +|AC+|AC +|icenciatura|rado en|rado Sup|achiller|itulaci|niversitair"
        "|ollege grad"
    ),
    "languages": (
        "nglish|nglisch|NGLISH|panish|panisch|German|rench|Dutch|wedish|andarin|hinese|apanese|orean|ortugues|talian"
        "|rabic|luent|luenc|lingual|speak|Speak|anguage skills|vensk|ngelsk|språk|lytande|eutsch|ranzösisch|prachk"
        "|ließend|nglais|rançais|nglés|spañol|astellano|dioma|ederlands|Engels"
    ),
    "clearance": (
        "learance|LEARANCE|TS/SCI|TS / SCI|op Secret|op secret|TOP SECRET|ublic Trust|ublic trust|SC clear|SC Clear"
        "|DV clear|DV Clear|ecurity vetting|NV1|NV2|äkerhetspr|äkerhetskl|icherheitsüberpr|abilitation au"
        "|abilitation sec|abilitation de|abilitation conf|abilitación|eiligheidsonderz"
    ),
}
_IS_ABOUT = "is about "
_LONGEST_SENTENCE = 20_000
_LONGEST_NEIGHBOUR = 200


@dataclass(frozen=True)
class Statements:
    """The cued passages of `height` postings, in order."""

    passages: pl.DataFrame
    height: int
    cues: dict[str, str]

    def about(self, *topics: str) -> pl.DataFrame:
        """`row`, `part` and `sentence`, with the `previous` and `following` passages, and the `previous_part`."""
        return self.passages.filter(pl.any_horizontal(_IS_ABOUT + topic for topic in topics))

    def for_each_posting(self, answers: pl.DataFrame) -> pl.DataFrame:
        """Answers that have a `row`, with nulls for the other postings."""
        rows = pl.select(row=pl.int_range(self.height, dtype=pl.UInt32))
        return rows.join(answers, on="row", how="left", maintain_order="left").drop("row")

    def unanswered(self, schema: Mapping[str, type[pl.DataType]]) -> pl.DataFrame:
        """Nulls for each posting. Polars would compile a parser's patterns even for no passage."""
        return pl.DataFrame(schema=dict(schema)).clear(self.height)

    def evidence(self, topic: str) -> pl.Expr:
        """The sentence, or in a text without full stops the stretch around its cue."""
        sentence = pl.col("sentence")
        too_long = pl.when(sentence.str.len_bytes() > LONGEST_EVIDENCE).then(sentence)
        cue = too_long.str.find(self.cues[topic]).fill_null(0)
        start = (cue.cast(pl.Int64) - LONGEST_EVIDENCE // 4).clip(0)
        return sentence.str.slice(start, LONGEST_EVIDENCE)


def statements_in(parts: pl.DataFrame, height: int, vocabularies: Vocabularies = BUILT_IN) -> Statements:
    """From the `parts_of` `height` descriptions."""
    cues = {topic: re.sub("[.+]", r"\\\g<0>", literals) for topic, literals in _CUES.items()}
    # A user's phrases count in any case, which makes the pass slower.
    if len(own := vocabularies.overrides.get("sponsorship_phrases", pl.DataFrame())):
        cues["sponsorship"] += f"|(?i:{'|'.join(own['phrase'].drop_nulls().str.escape_regex())})"
    is_first = parts["number"].is_first_distinct()
    cued = (
        parts.select("number", sentence="passage")
        .filter(is_first)
        .filter(pl.col("sentence").str.contains(scanned("|".join(cues.values()))))
        .with_columns(pl.col("sentence").str.head(_LONGEST_SENTENCE).str.strip_chars(" \t\n*-•·"))
        .with_columns(
            pl.col("sentence").str.contains(scanned(cue)).alias(_IS_ABOUT + name) for name, cue in cues.items()
        )
    )
    found = parts.select("row", "part", "number").with_row_index("place").join(cued, on="number", maintain_order="left")
    places = found["place"].cast(pl.Int64)

    def neighbour(step: int, name: str) -> pl.Expr:
        others = (places + step).clip(0, max(len(parts) - 1, 0))
        is_beside = (parts["row"].gather(others) == found["row"]) & (others != places)
        return pl.when(is_beside).then(parts[name].gather(others))

    passages = found.drop("place", "number").with_columns(
        previous=neighbour(-1, "passage").fill_null("").str.strip_chars().str.tail(_LONGEST_NEIGHBOUR),
        following=neighbour(1, "passage").fill_null("").str.strip_chars().str.head(_LONGEST_NEIGHBOUR),
        previous_part=neighbour(-1, "part"),
    )
    return Statements(passages, height, cues)


def statements_of(descriptions: pl.Series, vocabularies: Vocabularies = BUILT_IN) -> Statements:
    return statements_in(parts_of(descriptions), len(descriptions), vocabularies)
