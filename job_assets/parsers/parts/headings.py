"""Which part of a posting a heading announces, in English, German, Swedish, French, Spanish and Dutch."""

import polars as pl

from job_assets.parsers.text.passages import ascii_boundaries, scanned

GENERAL = "general"
"""A heading that ends the section before it and says nothing of its own: "Overview", "Additional information"."""

# A heading belongs to the first part of which it holds a phrase.
_PHRASES = {
    "preferred": (
        r"prefer(?:red|ences?|ably)|desir(?:ed|able)|nice.to.haves?|(?:good|great) to have|bonus (?:points|skills|if"
        r"|qualifications)|added bonus|^bonus(?:es)?$|plus(?:s?es)|a plus|extra credit|even better|ideally|not required"
        r"|stand out|set you apart|(?:ideal|recommended|optional) (?:qualifications|skills)|advantageous|icing on"
        r"|meriterande|önskvärt|wünschenswert|von vorteil|pluspunkte|idealerweise|atouts|un plus|souhait[ée]+s?"
        r"|deseables?|valorables?|valora(?:mos|remos|rá)?|pluspunten|een pré"
    ),
    "legal": (
        r"eeo|eoe|equal (?:employment )?opportunit(?:y|ies)|affirmative action|diversity|inclusion|disclaimer"
        r"|accommodations?|privacy (?:notice|policy|statement)|legal notices?|e-verify|fair chance|(?:fraud|scam) alert"
        r"|datenschutz(?:hinweis)?|chancengleichheit|personuppgifter|mångfald|öppen för alla|égalité des chances"
        r"|diversité|igualdad de oportunidades|protección de datos|gelijke kansen|diversiteit"
    ),
    "application": (
        r"to apply|apply(?: now| here| today)?$|application (?:process|instructions|procedure|deadline)|next steps"
        r"|(?:interview|hiring|recruit(?:ment|ing)|selection) (?:process|stages)|^interviews?$|^interested$"
        r"|^contact(?: us| information| details)?$|ansökan|ansök|intresserad|kontakt(?:person(?:er)?|uppgifter)?"
        r"|fackliga|bewerbung(?:sprozess)?|bewirb|ansprechpartner(?:in)?|^interess(?:e|iert)$|candidature|postuler"
        r"|processus de recrutement|entretiens|proceso de selección|cómo aplicar|solliciteren"
        r"|sollicitatie(?:procedure)?"
    ),
    "benefits": (
        r"benefits?|perks|compensation|salary|pay(?: range| transparency)?|total rewards|we(?: can| will|'ll)? (?:offer"
        r"|provide)|our offer|offers? you|in it for you|you(?:'ll| will)? (?:get|receive|enjoy|love)$|in return"
        r"|why (?:you should |you'll love )?(?:join|work|us)(?:ing)?|reasons to (?:work|join)|we'll bring"
        r"|^why [^ ]+(?: [^ ]+)?$|vi erbjuder|erbjuder vi|förmåner|villkor|lön|wir bieten|bieten wir"
        r"|wir (?:dir|ihnen|euch) bieten|unser angebot|vorteile|warum wir|freuen|vergütung|gehalt|avantages"
        r"|nous (?:vous )?(?:offrons|proposons)|rémunération|pourquoi nous rejoindre|ofrecemos|se ofrece|beneficios"
        r"|salario|wij? bieden|bieden w(?:e|ij)|we (?:jou |je )?bieden|arbeidsvoorwaarden|ons aanbod|krijg je|salaris"
    ),
    "required": (
        r"qualifications?|requirements?|required|must.haves?|skills?(?: ?set)?|experience|education|competencies"
        r"|knowledge|abilities|certifications?|licen[sc]es|licensure|prerequisites|essential$|about you"
        r"|who (?:you are|are you)|you(?:'ll| will| should| must)? (?:bring|have|need)|we(?:'re| are)? look(?:ing)? for"
        r"|we looking for|we (?:need|want|require|expect)|ideal candidate|your (?:profile|background)"
        r"|(?:good|great|a) fit|^you(?: are)?$|what it takes|person specification|physical demands|kvalifikationer"
        r"|(?:ska(?:ll)?)?krav(?:profil)?|profil|din bakgrund|vem är du|vem söker vi|vi söker dig|om dig|egenskaper"
        r"|kompetens(?:er)?|qualifikation(?:en)?|anforderungen|voraussetzungen|mitbring(?:st|en)"
        r"|bring(?:st|en) (?:du|sie) mit|wen wir suchen|über dich|zeichnet dich aus|dich auszeichnet|compétences"
        r"|pr[ée]-?requis|exigences|requisitos|perfil|buscamos|requerimientos|conocimientos|(?:functie-?)?eisen|profiel"
        r"|wie ben jij|breng je mee|meebrengt|vragen w(?:e|ij)|wij vragen|wie zoeken w(?:e|ij)"
    ),
    "role": (
        r"responsibilit(?:y|ies)|responsible for|duties|accountabilities|tasks|(?:essential|job) functions|your mission"
        r"|(?:the|this|your) (?:role|position|job|opportunity|work)|(?:role|position) (?:description|overview|summary"
        r"|purpose)|^role$|job purpose|you(?:'ll|ll| will)(?: be| get to)?(?: do(?:ing)?| own| work(?:ing)?(?: on"
        r"| with)?)?|will you (?:be doing|do)|day.to.day|typical day|day in the life|your impact|success looks like"
        r"|projects|(?:tech(?:nology|nical)?|our) stack|technologies|tools|arbetsuppgifter|arbetsbeskrivning"
        r"|ansvarsområden|om (?:tjänsten|rollen|jobbet|uppdraget)|uppdragsbeskrivning|din roll"
        r"|aufgaben(?:gebiet|bereich)?|deine rolle|tätigkeiten|deine mission|missions|responsabilités|le poste|du poste"
        r"|votre (?:rôle|mission)|funciones|responsabilidades|tareas|qué harás|el puesto|ga (?:je|jij) doen|gaat doen"
        r"|taken|werkzaamheden|de functie|verantwoordelijkheden|functieomschrijving|jouw rol"
    ),
    GENERAL: (
        r"(?:the|our|your) team|job (?:description|summary|overview|details)|^(?:description|summary|overview)$"
        r"|(?:additional|other|further) (?:information|details)|working conditions|work environment|^other$"
        r"|övrig(?:t| information)|stellenbeschreibung|erwartet dich|dich erwartet|descripción"
    ),
    "company": (
        r"^about(?: [^ ]+){0,4}$|about us|who (?:we are|are we)|what we (?:do|believe|value)|company (?:description"
        r"|overview|profile)|(?:the|our) company|our (?:core )?(?:mission|values|culture|story|vision)|^life at [^ ]+"
        r"|^om [^ ]+$|företagsbeskrivning|vilka är vi|^über (?:die |das )?[^ ]+(?: [^ ]+ (?:gmbh|ag))?$|wer wir sind"
        r"|das sind wir|unternehmen|^[àa] propos(?: [^ ]+){0,3}|qui sommes.nous|l'entreprise|sobre nosotros"
        r"|quiénes somos|la empresa|over ons|wie zijn w(?:e|ij)|wie wij zijn"
    ),
}
# What may stand beside those phrases in a line that only its words mark as a heading.
_FILLER = """
    and or of the a an to in for with at on if is this what what's who how why our your you we us are will about job
    key main core major primary principal basic minimum essential additional other general technical work include have
    position role candidate employee statement employer summary range information table special specific more
    och din dina vad dig som du har det är om huvudsakliga personliga und dein deine ihr ihre unser unsere was das dir
    bei uns et vos votre nos le les ce que recherché y tu tus qué lo te en wat je jouw jij wij
"""
HEADING = pl.Enum(list(_PHRASES))
_LONGEST_BYTES = 72
_EDGES = " \n-–—*_#•·.…!?¿¡()[]0123456789"
_ITEM = "(?:knowledge|experience) (?:of|in|with)"
_BOTH_LEVELS = r"(?:required|minimum|basic|essential) ?(?:and|&|/) ?(?:preferred|desir)"


def headings(passages: pl.Series) -> pl.DataFrame:
    """For each passage: the part that it announces as a `heading`, and whether it `is_label` of words after it.

    Any short line before a list is a heading, so `list_heading` holds the part for that case.
    """
    passage, words, rest = pl.col("passage"), pl.col("words"), pl.col("rest")
    is_short = passage.str.len_bytes() < _LONGEST_BYTES
    label = passage.str.head(_LONGEST_BYTES).str.splitn(":", 2).struct.field("field_0")
    candidates = (
        passages.to_frame("passage")
        .with_row_index()
        .filter(is_short | passage.str.contains(":", literal=True))
        .filter(~passage.str.starts_with("- ") | passage.str.ends_with(":\n"))
        .with_columns(label=label)
        .filter(pl.col("label").str.len_bytes().is_between(3, _LONGEST_BYTES - 1))
        .filter(~pl.col("label").str.contains("[.,;][ \n]*$"))
        .with_columns(
            rest=passage.str.slice(pl.col("label").str.len_chars()).str.strip_chars(" \n*_"),
            words=pl.col("label").str.to_lowercase().str.replace_all("’", "'", literal=True).str.strip_chars(_EDGES),
        )
    )
    is_label, marked = rest.str.len_bytes() > 1, pl.col("part").fill_null(GENERAL)
    plain = pl.when("is_plain", ~is_label | ~words.str.starts_with("about ")).then("part")
    found = candidates.join(_read(candidates["words"].unique()), on="words").select(
        "index",
        is_label=is_label,
        heading=pl.when(rest == ":").then(marked).otherwise(plain).cast(HEADING),
        list_heading=pl.when(is_label).then(plain).otherwise(marked).cast(HEADING),
    )
    places = pl.int_range(len(passages), dtype=pl.UInt32, eager=True).to_frame("index")
    return places.join(found, on="index", how="left", maintain_order="left").drop("index")


def _read(distinct: pl.Series) -> pl.DataFrame:
    """The `part` whose phrase the `words` hold, and whether they hold little else."""
    words = pl.col("words")
    phrases = {part: ascii_boundaries(rf"(?:^|[ /(&,-])(?:{phrase})(?:\b|$)") for part, phrase in _PHRASES.items()}
    filler = pl.element().is_in(_FILLER.split())
    known = distinct.to_frame().with_columns(rest=words.str.replace_all("|".join(phrases.values()), " "))
    known = known.filter(words != pl.col("rest")).select(
        words,
        part=pl.coalesce(
            pl.when(words.str.contains(_BOTH_LEVELS)).then(pl.lit("required")),
            *(pl.when(words.str.contains(scanned(phrase))).then(pl.lit(part)) for part, phrase in phrases.items()),
        ),
        is_plain=pl.col("rest").str.extract_all("[a-zà-ÿ']+").list.eval(filler).list.all() & ~words.str.contains(_ITEM),
    )
    return distinct.to_frame().join(known, on="words", how="left")
