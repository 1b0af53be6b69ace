"""What a sentence says about sponsorship and relocation, as patterns over its plain words.

Patterns see lower-case words without accents, each between single spaces. The only other tokens are `,`, `?` and
`;`, which stands for every break between clauses. In the word lists, `*` is any run of letters.
"""


def _one_of(words: str) -> str:
    return "(?:" + words.replace("*", "[a-z]*") + ")"


# Any words within one clause.
ANY = "(?:[^ ;?]+ )*"


def _upto(count: int) -> str:
    return f"(?:[^ ;?]+ ){{0,{count}}}"


_PAPERS = _one_of(
    "visas?|h1b[st]?|o 1|e 3|tier 2|green cards?|blue ?cards?|work(?:ing)? (?:permits?|pass|passes)|residence permits?"
    "|lmia|employment pass(?:es)?"
    "|immigration (?:support|assistance|process*|costs?|fees|paperwork|sponsorship|benefits?|services|help|status)"
    "|(?:with|for|your|sponsor|and) immigration|visum*|*svisum|*svisa|visa(?:prozess|antrag|verfahren|sponsoring"
    "|unterstutzung)*|blauen? karte"
    "|arbeitserlaubnis|arbeitsgenehmigung|aufenthalts(?:titel|erlaubnis|genehmigung)s?|arbetstillstand*"
    "|uppehallstillstand|werkvergunning*|verblijfsvergunning|kennismigrant*|permis de travail|titre de sejour"
    "|visados?|permisos? de trabajo|vistos?"
)
_SPONSOR = _one_of(
    "sponsor|sponsors|sponsoring|sponsorships?|sponsored|sponsorn|sponsern|sponsoren|sponsra*|parrain*|patrocin*"
)
_HELP = _one_of(
    "help*|assist*|support*|provid*|offer*|cover*|handl*|arrang*|take care|takes care|taken care|sort|sorted|pay|paid"
    "|facilitat*|guid*|unterstutz*|helfen|hilfe|ubernehmen|kummern|bieten|begleit*|hjalp*|erbjuder|ordnar|stod*|regelen"
    "|bieden|ondersteun*|hulp|aid(?:e|ons)|accompagn*|prenons en charge|prise en charge|ayud*|apoy*|ofrec*|tramit*"
    "|gestionamos|ajud*|apoi*|oferec*|auxili*"
)
_AVAILABLE = _one_of(
    "available|offered|provided|possible|considered|supported|included|arranged|welcomed?|accepted|ok|okay|an option"
    "|covered|negotiable|eligible|yes|moglich|ja|erbjuds|mogelijk|beschikbaar|disponibles?|disponivel|oui|si|sim"
)
_NOT = _one_of(
    "no|not|lacks?|never|unable|without|neither|nor|none|ineligible|unwilling|unavailable|zero|kein*|nicht|ohne|inte"
    "|ej|ingen|inget|utan|geen|niet|zonder|pas|aucune?|sans|sin|nao|sem"
)
_ACCEPT = _one_of("accept*|consider*|hir(?:e|ing)|take over|taking over|transfer*|petition*|fil(?:e|ing)|work with")
_NEED = _one_of("requir*|need*|seek*")
_MUST = _one_of(
    "must|requir*|need|needs|needed|only|mandatory|essential|necessary|should|have to|has to|prerequisite|restricted"
    "|limited to|condition|expected to|erforderlich|voraus*|zwingend|notwendig|benotig*|muss*|nur|krav*|maste|endast"
    "|vereist*|moet|verplicht|alleen|obligatoire|requise?|exige*|devez|doit|imprescindible|necesari*|requisito|requiere"
    "|debes?|obrigatori*|necessari*"
)
_CITIZEN = _one_of(
    "citizens?|citizenship|uscs?|us persons?|(?:us|uk|eu|uae|saudi) nationals?|permanent residen*|green card holders?"
    "|gc holders?|singaporeans?|eu passport|staatsburger*|staatsangehorigkeit|eu burger*|medborgar(?:e|skap)"
    "|nationaliteit|nationalite|nacionalidad|cidadania"
)
_COUNTRY = _one_of(
    "us|usa|united states|uk|united kingdom|eu|eea|european union|canada|australia|new zealand|ireland|germany"
    "|netherlands|switzerland|singapore"
)
_RIGHT_TO_WORK = _one_of(
    "(?:authori[sz]ed|authori[sz]ation|eligible|eligibility|entitled|entitlement|permitted|allowed|permission|rights?"
    "|legally able|legally allowed|legal ability) (?:to (?:legally |lawfully )?(?:live and )?(?:work|be employed)"
    "|for (?:[a-z]+ )?employment in)|(?:legally|lawfully) work|work (?:legally|lawfully)"
    "|work(?:ing)? (?:authori[sz]ation|rights|eligibility)|employment authori[sz]ation"
    "|autorisation de travail*|autorisee?s? a travailler|droit de travailler|autorizacao de trabalho"
    "|leave to remain|settled status|ratt att arbeta|gerechtigd"
)
_PERMIT = _one_of(
    "work(?:ing)? (?:permit|visa)|(?:valid|existing|current) (?:[a-z]+ )?visa|residence permit|arbeitserlaubnis"
    "|arbeitsgenehmigung|aufenthalts(?:titel|erlaubnis)|arbetstillstand|werkvergunning|permis de travail"
    "|titre de sejour|permiso de trabajo|visto de trabalho"
)
_HOLD = _one_of("valid|existing|already|current|hold|possess|gultige*|giltigt|geldige|valide|vigor|vigente|valido")
_MOVE = _one_of("relocat*|relo|umzug*|flytt(?:hjalp|bidrag)|verhuis*|demenagement|reubicacion|realocacao|your move")

# Other senses of the same words, and negations that refuse nothing. Each is cut out before the rules run.
OTHER_SENSES = (
    " (?:executive|exec|project|business|program|corporate|study|trial|clinical|plan|event|financial|government|equity"
    "|bank|brand|our|their|the|internal|key|senior) sponsors? "
    "| (?:company|employer|state|government|firm) sponsored (?:[^vwhig]|[vwhig][^io1mr])[^ ]* "
    f"| {_SPONSOR} (?:(?:of|for|one|a|an|the|your|you|candidates|to|obtain|us|security|secret|top|government|dod|new"
    "|professional|industry|tech|local|further|series) )*(?:clearances?|licens[a-z]*|certifications?|conferences?"
    "|events?|training|tuition|education|courses?|deals?|revenue|sales|packages|opportunities [a-z ]*(?:gala|event"
    "|conference)|meetups?|degree|gym|exams?"
    "|cpa|cfa|mba|studies|teams?|hackathons?|political|charit[a-z]*|sports?|open source) "
    "| (?:clearance|event|conference|tuition|education|certification|training|licen[cs]e|licensing|study|brand|sports"
    f"|corporate|executive|gym|exam|course|media) {_SPONSOR} "
    "| visa (?:s|inc|cards?|gift|debit|credit|ventures|network|direct|(?:, |and |or )*(?:mastercard|amex)) "
    "| (?:at|join|mastercard|amex|like|defend|as|att|kan|och|kunna|ska|vill|far|du)(?: ,| and| or)? visa "
    "| immigration (?:law|laws|attorney|court|courts|paralegal|reform|policy|clients?) | opt (?:in|out|for|to) "
    "| to work (?:in an?|in our|in the office|remotely|overtime|weekends|nights|on ?site) "
    "| citizen (?:develop|scien|engage)[a-z]* | mentor(?:ship|ing)? (?:and |, )sponsorship | non (?:us|eu"
    "|uk) citizens? | (?:that|our|its) citizens | (?:senior|corporate|global|good|fellow|digital) citizens?(?:hip)? "
)
# Unlike the other patterns, this one reads the sentence as written.
CAPITALISED_VISA = (
    "((?i:work|worker|working|your| an?| no|any|employment|valid|sponsors?|1b) )Visa"
    "|Visa((?i:.(?:spons|support|assist|process|applic|transfer|holder|fees|costs|status|und|(?:and|or|&) relo)))"
)
# These turn a need into an offer, so they are read as "ok".
REASSURANCE = " (?:no problem|no barrier|not an? (?:problem|issue|barrier|obstacle)|not count against you) "
HARMLESS_NEGATIONS = (
    " (?:not only|not just|no worries|not worry|no need to worry|no matter|no cost|no charge"
    "|whether or not|not limited to|with or without|nicht nur|kein problem) "
    f"| (?:you do not need|(?:those|candidates|anyone) without) "
    "| for [a-z]+ who (?:do|are) not (?:yet |already |currently )?(?:have|hold|citizens|based) "
    f"| (?:if|for those who|for candidates who|even if) {_upto(4)}not "
    f"| no (?:[a-z]+ ){{1,2}}(?:\\? |(?:required|needed|necessary) , )"
)
# Sentences that use the words but bind nobody.
BOILERPLATE = (
    " regard(?:less)? (?:to|of) [^;]*(?:race|gender|religion|nationality|citizenship|visa)| discriminat"
    "| national origin | e ?verify | i 9 | verif[a-z]* [^;]*(?:eligib|authori[sz]ation status)| identity and | poster "
    "| upon hire "
)
PARTIAL = (
    f" {_NOT} {ANY}(?:guarantee[a-z]*|always|(?:for )?every (?:role|candidate|position)|for all (?:roles|positions)) "
)
QUESTION = r"(?:^|;) (?:will|do|are|would) you [^;?]*(?:\? )?$"
_STAFF_DUTY = (
    " (?:experience (?:with|in|managing)|knowledge of|familiar[a-z]* with|responsible for|manag(?:e|ing)"
    "|administer[a-z]*"
    f"|oversee|coordinate|prepare|advise|erfahrung|clients|customers|helps people|students|scholars"
    f"|travell?ers) {ANY}(?:{_PAPERS}|{_SPONSOR}) "
)

_SPONSORSHIP = f"(?:{_PAPERS} {_upto(3)}{_SPONSOR}|{_SPONSOR} {ANY}{_PAPERS}|sponsorship|visasponsoring)"
REFUSED = (
    f" {_NOT} {ANY}(?:{_SPONSORSHIP}|sponsor|sponsoring|sponsored (?:role|position)|sponsra[a-z]*|patrocin[a-z]*) ",
    f" {_NOT} {ANY}(?:{_HELP}|{_ACCEPT}|{_NEED}|open to|subject to) {ANY}(?:{_PAPERS}|{_RIGHT_TO_WORK}|opt|cpt) ",
    f" {_NOT} {ANY}{_PAPERS} {_upto(2)}(?:{_HELP}|transfers?) ",
    f" no {_upto(7)}(?:or|and) h1bs? ",
    f" {_HELP} {_upto(2)}{_NOT} {ANY}{_PAPERS} ",
    f" (?:no|kein[a-z]*|geen|pas de|aucun|sem|sin) {_upto(3)}(?:{_PAPERS}|opt|cpt) ",
    f" (?:{_SPONSORSHIP}|{_PAPERS}|{_RIGHT_TO_WORK}|sponsor) {ANY}{_NOT} {_upto(4)}(?:{_AVAILABLE}|{_HELP}"
    f"|{_ACCEPT}|{_SPONSOR}|apply"
    "|permitted|option|something|granted|given|qualify|processed|anbieten|angeboten|propose) ",
    f" (?:{_SPONSORSHIP}|{_PAPERS} {_HELP}) {_upto(6)}(?:[?;] )?(?:no|none|n a|not|false|nein|nej|nee|non) (?:[;,] |$)",
    f" {_SPONSORSHIP} {ANY}(?:unavailable|ineligible|rejected|disqualified|excluded|declined"
    "|on hold|paused|suspended|out of scope|off the table|impossible|out of the question|beyond (?:our|what)"
    "|outside (?:of )?(?:our|what)) ",
    f" {_SPONSORSHIP} .*; we (?:[a-z]+ ){{0,5}}not (?:at this time |right now |for this [a-z]+ )?$",
    f" {_NOT} {_upto(2)}(?:meet|qualify|eligible) {ANY}{_PAPERS} | your own {_upto(1)}{_PAPERS} ",
    f" {_NEED} {_upto(3)}(?:{_SPONSORSHIP}|{_PAPERS}) .*(?:unable to|not (?:able|apply|consider|proceed|move|offer"
    "|help|support|accept|provide|for you|the right|be)) ",
    f" (?:{_SPONSORSHIP}|{_PAPERS} {_HELP}) (?:is|are|will|can|does|ist|ar) {_NOT} ",
    f" {_SPONSOR} .* no longer | sponsorship [?] (?:sorry|unfortunately) (?:, )?no | not do visas | without (?:a "
    f"|needing a )?visa ",
    f" (?:{_SPONSOR}|{_PAPERS}) {ANY}(?:,|; we) {_upto(3)}not {_upto(3)}(?:this|yet|currently|now|here|anymore) ",
    f" (?:declines?|refuses?|rejects?|too small|too early) {_upto(4)}(?:{_SPONSORSHIP}|sponsor) | not be sponsored ",
    f" {_SPONSORSHIP} {_upto(3)}(?:only|reserved) {_upto(2)}(?:current|existing|internal) (?:employees|staff"
    f"|candidates) ",
    f" closed to {_upto(3)}{_NEED} {_upto(2)}(?:{_SPONSORSHIP}|{_PAPERS}) ",
    f" (?:stopped|paused|discontinued|suspended) {_upto(2)}(?:{_SPONSORSHIP}|sponsoring) ",
)
CITIZENS_ONLY = (
    f" {_MUST} {ANY}{_CITIZEN} ",
    f" {_CITIZEN} {ANY}(?:{_MUST}|(?:eligible|encouraged) to apply|(?:may|can) (?:also )?apply) ",
    " (?:us|united states|gc or|gc and) (?:citizens?|citizenship) (?:[^a]|a[^n]|and [^i]|$)| usc (?:with|or|gc) ",
    " visas? (?:status |type )?(?:usc|gc) ",
    f"(?:^|;) (?:be |are |you are )?(?:an? )?(?:us|united states|uk|eu|canadian|australian|svenskt?) {_CITIZEN} ",
)
NOT_REQUIRED = (
    f" {_NOT} {_upto(1)}(?:{_MUST}|have to) {_upto(4)}(?:{_CITIZEN}|{_RIGHT_TO_WORK}|{_PERMIT}) "
    f"| (?:{_CITIZEN}|{_RIGHT_TO_WORK}|{_PERMIT}) {_upto(4)}(?:{_NOT} {_upto(1)}{_MUST}|preferred|a plus|an advantage"
    "|desirable|nice to have|meriterande|von vorteil) "
)
OFFERED = (
    f" (?:{_PAPERS} {_upto(3)}{_SPONSOR}|{_SPONSOR} {_upto(7)}(?:{_PAPERS}|{_RIGHT_TO_WORK})|visasponsoring) ",
    f" sponsorship {_upto(5)}(?:[?;] )?{_AVAILABLE} ",
    " (?:offers?|offering|provides?|providing|open to|consider|eligible for|including|includes) (?:full |uk |employer"
    " |relocation and |work )?sponsorship ",
    " (?:will|ll|can|do|may|able to|happy to|willing to|open to|we) (?:also |consider )?sponsor(?:ing)? "
    "(?:[;,] |$|(?:the right|for|if|you|candidates?|qualified|eligible|international|exceptional|applicants|where) )",
    " (?:licen[cs]ed|approved|recogni[sz]ed|registered|accredited|a rated) (?:[a-z]+ ){0,2}sponsor "
    "| sponsor(?:ship)? licen[cs]e | certificates? of sponsorship | erkend referent ",
    f" {_HELP} {_upto(7)}{_PAPERS} ",
    f" {_PAPERS} {_upto(4)}(?:support|assistance|help|unterstutzung|ondersteuning|{_AVAILABLE}|taken care|paid) ",
    f" (?:we|that|who) (?:will|can|ll) (?:apply for|get you|obtain|secure) {_upto(8)}{_PAPERS} ",
    f" (?:take over|including|includes) {_upto(2)}{_PAPERS} | {_PAPERS} {_upto(2)}(?:on us|reimbursed|sorted) "
    f"| sponsorship (?:is )?on offer ",
    " (?:support|help|assistance|assist) (?:with|for) (?:your )?work authori[sz]ation ",
    f" (?:(?:will|can|to|we|also) sponsor|sponsors) {_upto(2)}(?:candidates?|applicants?|nurses|talent|workers|hires"
    f"|overseas|foreign|international(?:ly)?) ",
    f" (?:file|process|initiate) {_upto(2)}(?:h1b|green card) | green card process[a-z]* | immigration (?:support"
    f"|assistance) ",
    f" (?:welcomes?|open to|consider) {_upto(5)}{_NEED} {_upto(2)}(?:sponsorship|{_PAPERS}) ",
    f" (?:opt|cpt) {_upto(3)}(?:welcome|accepted|ok) ",
    f" {_PAPERS} {_upto(3)}(?:encouraged to|may|can) apply | (?:open to|accept[a-z]*|transfer) {_upto(2)}(?:h1bs?"
    f"|visas?) ",
    f" {_NEED} {_upto(2)}(?:{_PAPERS}|sponsorship) {_upto(6)}[?;] {_upto(4)}(?:{_HELP}|sponsor) ",
    " (?:relocation (?:and |, )?visa|visa (?:and |, )?relocation|(?:h1b|visa) transfers?|visaunterstutzung) ",
)
# "Candidates who need sponsorship must say so" mentions it without offering it.
_MERE_MENTION = f" (?:indicate|state|specify|tell us|let us know|mention|disclose) {ANY}(?:if|whether|your) "
# "You must provide a valid work permit" has a verb of help, but the help is the applicant's.
_PERMIT_DEMANDED = (
    f" (?:must|required to|need to|able to) provide {_upto(3)}(?:proof|evidence|copy|valid|own|documentation) "
    f"| (?:with|hold|have) an? (?:valid|existing) {_upto(1)}{_PAPERS} "
)
_DOUBT = (
    f" (?:unfortunately|regret[a-z]*|sadly|wish|leider|tyvarr|helaas) | (?:{_SPONSORSHIP}"
    f"|{_PAPERS}) (?:[^ ;?,]+ )*{_NOT} | {_NOT} {ANY}{_PAPERS} (?:[^?]|$)"
)
NO_OFFER = (_STAFF_DUTY, _MERE_MENTION, _PERMIT_DEMANDED, _DOUBT)
RIGHT_TO_WORK_NEEDED = (
    f" (?:{_MUST}|{_HOLD}|you have|you are) {ANY}(?:{_RIGHT_TO_WORK}|{_PERMIT}) ",
    f" (?:{_RIGHT_TO_WORK}|{_PERMIT}) {ANY}(?:{_MUST}|{_HOLD}) ",
    f" must be able to work in (?:the )?{_COUNTRY} (?:[^t]|$)",
    f" {_RIGHT_TO_WORK} (?:permanently |full time )?(?:in|within|for any) ",
)

RELOCATION_REFUSED = (
    f" {_NOT} {ANY}(?:{_HELP}|eligible|{_SPONSOR}|reimburs[a-z]*|include|come with) {ANY}{_MOVE} ",
    f" (?:no|without|kein[a-z]*) {_upto(3)}{_MOVE} (?:[^rn]|no|rei|$)",
    f" {_MOVE} {ANY}{_NOT} {_upto(3)}(?:{_AVAILABLE}|{_HELP}|authori[sz]ed|reimbursed) ",
    f" {_MOVE} {_upto(3)}(?:[?;] )?(?:no|none|unavailable) (?:[;,] |$)| relocat[a-z]* {ANY}own (?:expense|cost) ",
)
RELOCATION_OFFERED = (
    f" {_MOVE} {_upto(3)}(?:packages?|assistance|support|allowance|bonus|stipend|budget|benefits?|expenses|costs"
    f"|reimbursement|help|paid|paket|{_AVAILABLE}) ",
    f" (?:{_HELP}|reimburs[a-z]*|eligible for|sponsor) {_upto(6)}{_MOVE} | [0-9]+ (?:for|in|towards?) relocation ",
    " (?:umzugs|verhuis)(?:kosten|hilfe|pauschale|unterstutzung|zuschuss|vergoeding)| flytt(?:hjalp|bidrag) ",
)
