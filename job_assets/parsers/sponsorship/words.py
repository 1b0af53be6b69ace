"""Reduces a sentence to what matters for sponsorship: its clauses, and the class of each telling word.

"We can't offer visa sponsorship, but we help you move" becomes ` we can NOT HELP VISA SPONSORSHIP ; we HELP you move `.
Words are in lower case, without accents, and each stands between single spaces. `;` is any break between clauses.
"""

import polars as pl

from job_assets.parsers.text.passages import ascii_boundaries
from job_assets.parsers.text.plain import unaccented

# Joins a sentence to the next one where that takes it back: "We would like to sponsor. However, we cannot."
SENTENCE_LINK = "\x1f"

_RESPELT = {
    **dict.fromkeys(["n't", "n’t", "n´t"], " not"),
    **dict.fromkeys(["can't", "can’t", "cannot", " cant"], " can not"),
    **dict.fromkeys(["won't", "won’t", " wont "], " will not "),
    **dict.fromkeys([" dont ", " doesnt "], " do not "),
    **dict.fromkeys([" isnt ", " arent "], " is not "),
    **dict.fromkeys(["u.s.a", "u.s", "u. s."], "us"),
    **dict.fromkeys(["h-1b", "h1-b", "h-1 b"], "h1b"),
    **dict.fromkeys([": we ", " - we ", " – we ", "—we "], " ; we "),
    **dict.fromkeys(f";|•·{SENTENCE_LINK}", " ; "),
    **dict.fromkeys(["❌", "✗", "✘", "🚫", "⛔", "n/a"], " no "),
    **dict.fromkeys("✅✔✓", " yes "),
    **{mark: f" {mark} " for mark in ",?"},
    **dict(zip("łøæß", "loas", strict=True)),
    "&": " and ",
}
_CONTRAST = "but|however|although|though|whereas|aber|jedoch|maar|mais|pero|men|mas"
_NEW_SUBJECT = "(?:,|and|so|as|because|since) (we|you|it|this|there|the company|our team)"
_CONCESSION = "^ (?:although|though|even though|while|whilst) ([^,;]*),"
# A capital in mid-sentence marks the card company, unless one of these stands beside it.
_CAPITALISED_VISA = (
    "((?i:work|worker|working|your| an?| no|any|employment|valid|sponsors?|1b|free|kein|beim|de|own) )Visa"
    "|Visa((?i:.(?:spons|support|assist|process|applic|transfer|holder|fees|costs|status|und|provided"
    "|(?:and|or|&) relo)))"
)
_CARD_COMPANY = "([a-z,]) Visa([ .,]|$)|^Visa( (?:offers|provides|supports|helps|has|is an?|is the) )"

# In the lists below, `*` is any run of letters. Each list claims its words before the later ones.
_CLASSES = {
    "EITHER": "with (?:or|and) without (?:[a-z]+ ){0,3}sponsor*|(?:regardless|irrespective) of (?:[a-z]+ ){0,5}sponsor*"
    "|(?:need*|requir*) (?:[a-z]+ ){0,2}sponsorship (?:will|does|would|is) not (?:be )?(?:count against|affect|impact"
    "|disqualify|exclude|held against|a factor)|citizens and non citizens",
    # Other senses of the same words.
    "x": "(?:executive|exec|project|business|program|corporate|study|trial|clinical|plan|event|financial|government"
    "|equity|bank|brand|our|their|the|internal|key|senior|proud) sponsors?"
    "|(?:company|employer|state|government|firm) sponsored (?:[^vwhig ]|[vwhig][^io1mr])[^ ]*"
    "|sponsor* (?:(?:of|for|an?|the|your|you|to|obtain|us|security|secret|top|dod|professional) ){0,6}"
    "(?:clearances?|certifications?|conferences?|events?|training|tuition|education|meetups?)"
    "|(?:clearance|event|conference|tuition|education|certification|training|mentor* (?:and|,)) sponsor*"
    "|visa (?:s|inc|cards?|gift|debit|credit|ventures|network|direct|(?:, |and |or ){0,2}(?:mastercard|amex))"
    "|(?:at|join|mastercard|amex|like|as|att|kan|och|kunna|ska|vill|far|(?:kan|far|ska) du|empresa|que|hemos|ha|han)"
    "(?: ,| and| or)? vis(?:a|to)|(?:travel|tourist|business|visitor) visas?"
    "|(?:with|from|between|of) sponsors?|opt (?:students|training)"
    "|(?:providers?|suppliers?) of (?:[a-z]+ ){0,2}relocation|relocation (?:[a-z]+ )?providers?"
    "|sponsorship (?:packages|deals|sales|revenue|proposals|agreements|requests from)"
    "|(?:helps?|serves?|serving|empower*|engag*|protect*|connect*|between|by) (?:the )?citizens"
    "|(?:utility|office|recent|plant|equipment|species|survey and) relocations?"
    "|(?:willing(?:ness)?|ability|open|ready|prepared|required|plan*|leaders|be able) to relocat*|must relocate"
    "|umzugsbereit*"
    "|citizenship and immigration|tier 2 (?:support|help|tech*|it|service|suppliers?|cities)|right to work checks?"
    "|skilled workers? (?:who|to|with)|opt (?:in|out|for|to)"
    "|to work (?:in an?|in our|in the office|from|anywhere|flexibly|remotely|overtime|weekends|nights|on ?site)"
    "|citizen (?:develop|scien|engage)*|non (?:us|eu|eea|uk|european)(?: citizens?| nationals?)?"
    "|(?:that|our|its|senior|corporate|global|good|fellow|digital|class) citizens?(?:hip)?"
    # Negations that refuse nothing.
    "|not (?:only|just|worry|hesitate|limited to)|no (?:worries|need to worry|matter|cost|charge)|whether or not"
    "|with or without|nicht nur|including but",
    # Reassurances, claimed before their negations are.
    "yes": "no (?:problem|barrier)|not an? (?:problem|issue|barrier|obstacle|deal ?breaker|blocker)|kein problem"
    "|not (?:count against you|(?:let that |let this )?(?:stop|deter|put) you)|(?:got|have) you covered|on us"
    "|on offer|an option|taken care|in place",
    "RIGHT": "(?:authori[sz](?:ed|ation)|eligib(?:le|ility)|entitle(?:d|ment)|permitted|allowed|permission|rights?"
    "|legally able|legal ability) (?:to (?:legally |lawfully )?(?:(?:live|reside) and )?(?:work|be employed)"
    "|for (?:[a-z]+ )?employment in)|(?:legally|lawfully) work|work (?:legally|lawfully)"
    "|(?:work(?:ing)?|employment) (?:authori[sz]ation|rights|eligibility)|leave to remain|settled status"
    "|autorisation de travail*|autorisee?s? a travailler|droit de travailler|autorizac* de traba*|ratt att arbeta"
    "|gerechtigd|prawo do pracy",
    "PERMIT": "(?:work(?:ing)?|employment|residen(?:ce|cy|t)|migrant) (?:permits?|pass|passes|visas?)|iqama"
    "|arbeits(?:erlaubnis|genehmigung|visum)|aufenthalts(?:titel|erlaubnis|genehmigung)s?|werkvergunning*"
    "|(?:arbet|uppehall)stillstand*|(?:arbeid|opphold)stillatelse*|(?:arbejd|ophold)stilladelse*|verblijfsvergunning"
    "|permis de travail|titre de sejour|permisos? de (?:trabajo|residencia)|visto de trabalho"
    "|permesso di (?:lavoro|soggiorno)|[pz][oe]zwoleni* na prace|tyolu[pv]*",
    "CITIZEN": "citizens?|citizenship|uscs?|us persons?|permanent residen*|(?:green card|gc|passport) holders?"
    "|(?:us|uk|eu|eea|uae|emirati|saudi|british|local|swiss|gcc) (?:nationals?|nationality|passport)|singaporeans?"
    "|staatsburger*|staatsangehorigkeit|eu burger*|medborgar(?:e|skap)|statsborger*|nationaliteit|nationalite"
    "|nacionalidad|cidadania|cittadinanza|obywatelstw*",
    "VISA SPONSORSHIP": "vis(?:a|um)s?spons*|certificates? of sponsorship|sponsor(?:ship)? licen[cs]e|erkend referent"
    "|(?:licen[cs]ed|approved|recogni[sz]ed|registered|accredited|a rated) (?:[a-z]+ ){0,2}sponsor",
    "VISA HELP": "vis(?:a|um)(?:unterstutzung|hilfe|support|ondersteuning|stod|hjalp)"
    "|immigration (?:support|assistance|help)",
    "VISA": "visas?|h1b[st]?|[oejh] 1|e 3|eb [123]|tier 2|green ?cards?|blue ?cards?|lmia|aewv|opt|cpt|skilled worker"
    "|visum*|*svisum|*svisa|visa(?:prozess|antrag|verfahren)*|blauen? karte|kennismigrant*|visados?"
    "|vistos?|wiz[aey]?|immigration (?:process*|costs?|fees|paperwork|benefits?|related|cases?)",
    "SPONSORSHIP": "spons[oe]rships?|parrainage|patrocinio|sponsorizzazione",
    "SPONSOR": "spons[oe]r(?:s|ing|ed|able|n|t|en|is[eo]*|izz*|uj*|er*)?|sponsr*|sponse|parrain*|patrocin*",
    "MOVE HELP": "(?:umzugs|verhuis)(?:kosten|hilfe|pauschale|unterstutzung|zuschuss|vergoeding)*"
    "|flytt(?:hjalp|bidrag)",
    "MOVE": "relocat*|relo|umzug*|verhuis*|demenagement|reubicacion|realocacao|your move"
    "|moving(?: costs| expenses| allowance)",
    # NO denies the words after it. NOT denies its whole clause.
    "NOT": "not|never|neither|nor|no longer|unable|unwilling|unlikely|ineligible|unavailable|unsupported|impossible"
    "|lacks?|wish we could|stopped|ceased|paused|suspended|discontinued|withdrawn|frozen|on hold|ruled? out|exclud*"
    "|declin*|refus*|reject*|disqualif*|prohibit*|preclud*|prevents?|refrain|(?:decided|opted|advised?) against|closed"
    "|used up"
    "|exhausted|too (?:small|early|low)|falls? (?:short"
    "|below)|below the|out of (?:scope|the question|reach)|off the table|(?:beyond|outside(?: of)?) (?:our|what)"
    "|non (?:e|siamo|possiamo)|nicht|ausgeschlossen|inte|ej|ikke|niet|pas|nao|nie|emme",
    "NO": "no|none|nil|zero|false|nope|without|except|kein*|ohne|nein|ingen|inget|inga|utan|uten|uden|nej|geen"
    "|zonder|nee|aucune?|sans|sin|ningun*|sem|senza|nessun*|bez|brak",
    "OK": "available|offered|provided|possible|considered|supported|included|covered|arranged|sorted|handled|paid"
    "|borne|funded"
    "|reimbursed|granted|issued|accepted|welcomed?|encouraged|ok|okay|negotiable|eligible|qualif(?:y|ies)|free|yes"
    "|true|absolutely|moglich|angeboten|ja|erbjuds|mogelijk|beschikbaar|disponib*|disponivel|possivel|oui|si|sim",
    "HELP": "help*|assist(?:s|ing|ance)?|gets? your?|support*|provid*|offer*|cover(?:s|ing)?|handl*|arrang*"
    "|takes? care|(?:walk|take) you through|looks? after|sorts?"
    "|pays?|bears?|funds?|star for|betalar|zahlen|reimburs*|facilitat*|guid(?:e|es|ance)|issue|organi[sz]e"
    "|accommodated?|comes? with"
    "|unterstutz*|helfen|hilfe|ubernehmen|ubernahme|kummern|(?:an)?bieten|begleit*|hj[ae]lp*|erbjud*|ordnar|stod*"
    "|tilby*|regel(?:en|t)|(?:aan)?bieden|ondersteun*|hulp|aid(?:e|es|er|ons)|accompagn*"
    "|(?:prenons|prise|pris) en charge"
    "|propos(?:e|ons)|ayud*|apoy*|ofrec*|tramit*|gestionamos|brind*|ajud*|apoi*|oferec*|auxili*|offr*|aiut*"
    "|pom[ao][gc]*"
    "|wsparcie|zapewni*|oferuj*",
    "TAKE": "accept*|consider*|hir(?:e|ing)|employ|tak(?:e|ing) over|transfer*|petition*|fil(?:e|ing)|work with"
    "|open (?:to|for)",
    "NEED": "requir*|need*|seek*|necessary|erforderlich|notwendig|benotig*|brauch*|krav*|behov*|vereist*|requise?"
    "|necesari*|requisito|requiere|necessari*|richiest*|wymagan*",
    "MUST": "must|only|mandatory|essential|should|ha(?:ve|s) to|prerequisite|restricted|limited to|reserved|condition"
    "|expected to|voraus*|zwingend|muss*|nur|maste|endast|moet|verplicht|alleen|obligatoire|exige*|devez|doit"
    "|imprescindible|indispensab*|debes?|solo|obrigatori*",
    "HOLD": "valid|existing|already|current|hold(?:s|ing)?|possess*|unrestricted|gultige*|giltigt|gyldig|geldige|valide"
    "|vigor|vigente|valido|wazne",
}


def plain_words(text: pl.Expr) -> pl.Expr:
    """The words and the clauses, before any word is classed."""
    spaced = " " + unaccented(text.str.to_lowercase()) + " "
    return (
        spaced.str.replace_many(dict(sorted(_RESPELT.items(), key=lambda pair: -len(pair[0]))), leftmost=True)
        .str.replace_all("[^a-z0-9,;? ]+", " ")
        .str.replace_all("  +", " ")
        .str.replace(_CONCESSION, " $1;")
        .str.replace_all(f" (?:, )?(?:(?:{_CONTRAST})(?: ,)? |{_NEW_SUBJECT}( ))", " ; $1$2")
    )


def without_the_card_company(sentence: pl.Expr) -> pl.Expr:
    permit = sentence.str.replace_all(_CAPITALISED_VISA, "${1}visa${2}")
    return permit.str.replace_all(_CARD_COMPANY, "$1 company$2$3")


def classed(words: pl.Expr) -> pl.Expr:
    """Plain words, with each telling one replaced by its class."""
    for name, members in _CLASSES.items():
        words = words.str.replace_all(ascii_boundaries(rf"\b(?:{members.replace('*', '[a-z]*')})\b"), name)
    return words
