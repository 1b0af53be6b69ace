"""What a sentence says about sponsorship and relocation, as patterns over its classed words (`sponsorship_words`)."""

_WORD = "(?:[!-:<->@-~]+ )"  # A negated class spans all of Unicode, and is slow to compile.
# Any words within one clause.
_ANY = f"{_WORD}*"


def _upto(count: int) -> str:
    return f"{_WORD}{{0,{count}}}"


_PAPERS = "(?:VISA|PERMIT)"
_SPONSOR = "SPONSOR(?:SHIP)?"
_TOPIC = f"(?:VISA|PERMIT|{_SPONSOR})"
_STATUS = "(?:CITIZEN|RIGHT|PERMIT|VISA)"
_DEMAND = "(?:MUST|NEED)"
_REGRET = "(?:unfortunately|regret[a-z]*|sadly|wish|leider|tyvarr|helaas)"
_CLAUSE_START = "(?:^|[;?]) "
_CLAUSE_END = "(?:[;?]|$)"
_COUNTRY = (
    "(?:us|usa|united states|uk|united kingdom|eu|eea|european union|canada|australia|new zealand|ireland|germany"
    "|netherlands|switzerland|singapore)"
)

# Much else is sponsored. Without a word for papers, sponsorship must stand bare or be for a person or the job.
_WHOM = (
    "(?:(?:an?|the|any|all) )?(?:this|these|right|role|position|job|post|successful|candidates?|applicants?|qualified"
    "|OK|suitabl[ey]|international(?:ly)?|exceptional|outstanding|strong|overseas|foreign|employment|work|anyone|those"
    "|you|individuals?|people|nurses|talent|workers|trained|hires|new hires|senior|some|certain|interns|x)"
)
_BEFORE_BARE = (
    "(?:[,;?]|[A-Z]+|an?|hospital|firm|client|our|any|for|of|to|and|or|that|with|on|if|note|employer|company"
    "|employment|work|future|full|uk|us"
    "|do|does|will|ll|can|could|may|we|ve|have|is|are|re|be|also|currently|time|yet|gladly|happily|sorry|sadly"
    "|[a-z]+ately"
    "|regrettably|wir|vi|wij|kan|482)"
)
_AFTER_BARE = (
    "(?:[,;?]|NOT?|OK|MOVE|NEED|is|are|will|can|may|could|was|be|has|does|at|now|currently|either|or|if|where|when"
    "|under|through"
    f"|right now|anymore|yet|here|allocation|quota|requests|before|previously|in (?:the )?(?:future|{_COUNTRY})|of any"
    f"|and MOVE|(?:for|opportunities(?: [a-zA-Z]+){{1,2}} for) (?:[a-z]+ )?(?:roles|positions|{_WHOM})"
    f"|(?:for |to |of )?{_WHOM})"
)
VISA_SENSE = f" (?:{_STATUS}|c2c|w2) |(?:^| {_BEFORE_BARE}) {_SPONSOR} (?:$|{_AFTER_BARE} )"

# Each is applied in turn before the rules run, to keep a negation from reaching what it does not deny.
SCOPES = (
    (
        " (with|for|your|(?:MOVE|VISA) and|SPONSOR|HELP) immigration ([,;]|and |or |$)| immigration (SPONSORSHIP )",
        " $1 VISA $2$3",
    ),
    (" you (?:do|will) NOT (?:NEED|MUST) ", " waived "),
    (f"( {_SPONSOR} (?:OK )?(?:[?] )?)n $", "${1}NO "),
    (" (candidates|applicants|be|are) TAKE MOVE ", " $1 mobile "),
    (" non (HELP |SPONSOR|OK |$)", " NOT $1"),
    # It describes the applicant: "for those who are not citizens", "no visa? ...".
    (f" NOT ({_upto(6)}NEED {_upto(2)}{_TOPIC}) ", " to NOT $1 "),
    (" (?:who|(?:those|candidates|applicants) that|if you|if they) (?:(?:do|does|are|is|re|can) )?NOT ", " who lack "),
    (" (?:those|candidates|applicants|anyone|people|even) NO ", " who lack "),
    (f"^ (?:do |can )?NOT? {_upto(2)}((?:{_STATUS}) {_upto(4)}[?])", " lack $1"),
    # It waives a demand: "no German required", "you do not need a permit".
    (f"(?: NO (?:[a-z]+ |{_STATUS} ){{1,3}}(?:is )?| (?:is |are )?NOT )NEED ([,;]|and |to apply |$)", " waived ; "),
    # It only withholds a promise: "we cannot sponsor every role".
    (f" NOT? {_ANY}(?:guarantee[a-z]*|promise|always|(?:every|all) (?:role|candidate|position|case)s?) ", " ; "),
    # The offer is complete, so a comma starts something new.
    (f"( {_TOPIC} {_upto(2)}OK| we (?:do |will |can )?(?:HELP |SPONSOR )(?:{_TOPIC} )+)( ?)(?:,|and) ", "$1$2 ; "),
    ("  +", " "),
)

# Sentences that use the words but bind nobody.
BOILERPLATE = (
    " regard(?:less)? (?:to|of) [^;]*(?:race|gender|religion|nationality|CITIZEN|VISA)| discriminat"
    "| equal (?:employment )?opportunity (?:[^ ;M]+ )*(?:RIGHT|CITIZEN)| complies with | alike "
    "| given (?:priority|preference) | preference (?:will|is) | national origin | e ?verify | i 9 "
    "| verif[a-z]* [^;]*(?:eligib|RIGHT|authori[sz]ation status)| identity and "
    f"| poster | upon TAKE | waived | {_STATUS} {_upto(4)}(?:preferred|a plus|an advantage|desirable|nice to have"
    f"|meriterande|von vorteil) | NOT {_upto(1)}{_DEMAND} {_upto(4)}{_STATUS} "
    f"| {_STATUS} {_upto(4)}NOT (?:a )?{_DEMAND} "
)
# A rule for some of the employer's jobs, which need not be this one.
_SOME_JOBS = (
    f"(?:(?:most|many|some|certain) {_upto(3)}(?:positions|roles|jobs|projects|cases|contracts)|vissa|vanligtvis)"
)
HEDGED = (
    f" (?:{_SOME_JOBS}|en del av) {_upto(20)}{_STATUS} | {_STATUS} {_upto(4)}{_SOME_JOBS} "
    f"| (?:may|might|could|kan) (?:also )?(?:be )?NEED {_upto(3)}{_STATUS} | {_STATUS} (?:may|might|kan) (?:be )?NEED "
)
DEMANDED = f" (?:{_DEMAND}|clearance) "
# It turns away those who have no right to work, and says nothing of whether they could get one.
LACKING_PAPERS = (
    f" (?:candidates|applicants|applications|those|anyone|who) {_upto(1)}(?:lack|NO) {_upto(3)}(?:RIGHT|PERMIT) "
    f"| (?:NOT|lack) {_upto(2)}CITIZEN {_ANY}{_DEMAND} {_ANY}(?:RIGHT|PERMIT) "
)
PROVIDING = f" (?:{_SPONSOR}|HELP|VISA) "
EITHER_WAY = " EITHER | (?:for|HELP) those who NEED | (?:obtain|get|secure) (?:an? |the )?(?:PERMIT|VISA) "
# Anyone with papers will do, so it asks for the right to work and not for citizenship.
_FILLER = "(?:(?:[a-z]+|HOLD) ){0,5}"
CITIZENS_OR_OTHERS = (
    f" CITIZEN {_ANY}(?:or|and those|and all|eller|oder|ou) {_FILLER}(?:RIGHT|PERMIT|HOLD {_upto(2)}VISA"
    f"|VISA holders?) | (?:RIGHT|PERMIT) {_FILLER}or {_FILLER}CITIZEN "
)
# A licence to show technology to a foreigner is sponsored too.
EXPORT_LICENCE = " export (?:[^ ]+ )*licen[cs]e"
QUESTION = r"(?:^|;) (?:(?:will|do|are|would) you [^;?]*(?:\? )?|(?:what|which|have|can) [^;?]*\? )$"

# A clause of these words alone has no subject matter of its own, so it speaks of what came before it.
_EMPTY = (
    "(?:(?:HELP|OK|TAKE|SPONSOR|MUST|,|and|we|it|this|that|these|they|them|one|of|the|an?|is|are|re|s|am|i|do|does|did"
    "|can"
    "|could|will|would|be|been|being|has|have|had|able|to|so|for|in|at|on|as|such|time|moment|now|right|today|yet|here"
    "|there|currently|present|presently|anymore|more|any|still|just|simply|role|position|job|vacancy|post|opening|case"
    "|occasion|instance|stage|year|particular|something|use|apply|afford|among|sorry|sadly|unfortunately|regrettably"
    "|licensed|allowed|permitted|set up|afraid|answer|our|company|client|HOLD|since|leider|wir|das|tyvarr|vi|det"
    "|kan) )*"
)
REFUSED = (
    f" NOT {_ANY}{_SPONSOR} | {_SPONSOR} {_ANY}NOT | NO {_upto(10)}{_SPONSOR} ",
    f" NOT? {_ANY}(?:HELP|TAKE|NEED|OK|meet|subject to) {_ANY}(?:{_PAPERS}|RIGHT) ",
    f" NOT? {_ANY}{_PAPERS} {_upto(2)}(?:HELP|TAKE) | (?:HELP|SPONSOR) {_upto(3)}NOT? {_ANY}{_PAPERS} ",
    f" NO {_upto(3)}{_PAPERS} | NO {_upto(7)}(?:or|and) VISA | we {_upto(2)}NOT {_ANY}{_PAPERS} ",
    f" (?:{_PAPERS}|RIGHT) {_ANY}NOT {_upto(4)}(?:OK|HELP|TAKE|apply|permitted|something|given|processed) ",
    f" {_PAPERS} (?:HELP|TAKE|holders|candidates|applicants) {_upto(5)}NOT ",
    # A label or a question with its answer, and a later clause that takes the first back.
    f" (?:{_SPONSOR}|{_PAPERS} (?:HELP|TAKE|OK)) {_upto(6)}NO (?:[;,] |$)",
    f" {_TOPIC} .*[;?] {_EMPTY}NOT? {_EMPTY}{_CLAUSE_END}",
    f" {_SPONSOR} .*[;?] {_upto(2)}(?:this|the) (?:[a-z]+ )?(?:role|position|job|post|vacancy|one"
    f"|salary) {_upto(2)}NOT "
    f"{_upto(1)}(?:OK|meet|high|enough) ",
    f" {_TOPIC} .*[;?] (?:it|this|that) {_upto(3)}NOT {_upto(1)}(?:OK|HELP|TAKE|feasible|viable|something|the case) ",
    f" {_SPONSOR} .*[;?] {_EMPTY}NOT {_EMPTY}(?:for|to|in|on) (?:this|these) ",
    f" (?:NEED|lack) {_upto(3)}(?:{_TOPIC}|RIGHT) .*NOT {_upto(4)}(?:able|apply|proceed|progress|move|TAKE|OK|HELP"
    "|for you"
    "|the right|be) ",
    f" NOT {_upto(4)}NEED {_upto(2)}{_PAPERS} | (?:your|their) own {_upto(1)}(?:{_PAPERS}|RIGHT) ",
    f" {_PAPERS} {_ANY}(?:(?:candidate|applicant|employee) s|your|their) (?:own |sole )?(?:responsibility|expense) ",
    f" {_SPONSOR} {_upto(3)}MUST {_upto(2)}(?:HOLD|internal) (?:employees|staff|candidates) ",
)
CITIZENS_ONLY = (
    f" {_DEMAND} {_ANY}CITIZEN | CITIZEN {_ANY}(?:{_DEMAND}|OK to apply|(?:may|can) (?:also )?apply) ",
    f" (?:us|united states|svenskt?|gc or|gc and) CITIZEN | CITIZEN (?:or |and |, )?gc "
    f"| CITIZEN with {_upto(3)}clearance ",
    f" CITIZEN (?:with|and) {_upto(3)}to [^;]*clearance ",
    f" VISA (?:status |type )?(?:CITIZEN|gc) | TAKE {_upto(1)}CITIZEN (?:and|or) {_upto(1)}(?:CITIZEN|prs?) ",
    f"{_CLAUSE_START}(?:be |are |you are )?(?:an? )?(?:uk|eu|canadian|australian|british) CITIZEN ",
    f"{_CLAUSE_START}CITIZEN (?:status )?{_COUNTRY} $",
)
OFFERED = (
    f" {_PAPERS} {_upto(3)}{_SPONSOR} | {_SPONSOR} {_upto(7)}(?:{_PAPERS}|RIGHT) ",
    f" SPONSORSHIP {_ANY}(?:[?;] )?OK | (?:HELP|TAKE|OK|including|includes?) {_upto(3)}SPONSORSHIP ",
    f" (?:will|ll|can|do|does|may|we|TAKE|(?:able|happy|glad|willing|ready|prepared|love) to) {_upto(1)}SPONSOR ",
    f" SPONSOR {_WHOM} | SPONSORSHIP opportunities | {_PAPERS} (?:costs|fees) {_ANY}OK ",
    f" HELP {_upto(9)}{_PAPERS} | HELP (?:with|for) (?:your )?RIGHT | {_PAPERS} {_upto(5)}(?:HELP|OK) ",
    f" (?:we|company|employer) {_upto(2)}(?:apply for|get|obtain|secure|process|initiate|manage|take on"
    f"|do) {_upto(8)}{_PAPERS} ",
    f" (?:TAKE|OK|including|includes?|with full) {_upto(2)}{_PAPERS} | VISA (?:TAKE|process[a-z]* starts) ",
    f" (?:OK|TAKE) {_upto(5)}NEED {_upto(2)}{_TOPIC} | {_PAPERS} {_upto(3)}(?:may|can) apply ",
    f" (?:NEED|lack|waived) {_upto(4)}(?:{_TOPIC}|RIGHT) {_upto(6)}[?;] {_upto(4)}(?:OK|HELP|SPONSOR) ",
    f" {_PAPERS} {_upto(3)}[?;] we {_upto(2)}HELP (?:of |with )?(?:it|that|them|this|one|everything|the rest) ",
    " MOVE (?:and |, )?VISA | VISA (?:and |, )?MOVE ",
)
NO_OFFER = (
    # Work on other people's papers.
    " (?:experience (?:with|in|of|HELP)|knowledge of|familiar[a-z]* with|responsible for|managing|administer[a-z]*"
    f"|oversee|coordinate|prepare|advise|erfahrung|clients|customers|HELP people|scholars|travell?ers"
    f"|HELP (?:attorneys|lawyers|refugees|(?:im)?migrants|students)) {_ANY}{_TOPIC} ",
    f"(?:^| you will| you ll| and) manage {_ANY}{_TOPIC} | you (?:will|ll) (?:HELP|TAKE) {_ANY}{_PAPERS} ",
    f" {_PAPERS} {_upto(3)}for (?:our )?(?:clients|customers|students|travell?ers) ",
    # A mention: "say whether you need sponsorship", "questions about sponsorship".
    f" (?:indicate|state|specify|tell us|let us know|mention|disclose) {_ANY}(?:if|whether|your) ",
    f" (?:questions?|information|details|enquiries|inquiries|more) (?:about|on|regarding) {_upto(2)}{_TOPIC} ",
    "^ (?:(?:[^A-Z ]+|VISA|PERMIT|RIGHT|MUST) )*NEED (?:(?:[^A-Z ]+|VISA|PERMIT|RIGHT|MUST|NEED|SPONSORSHIP) )*$",
    # Something is said of sponsorship, and not that it is to be had.
    " SPONSORSHIP (?:[a-z]+ ){0,2}(?:is|are|was|were|has|would|remains|depends) (?:(?:[^A-Zp;? ][^ ]*|p[^a][^ ]*"
    "|past) )+(?:;|$)",
    # The applicant does the providing: "you must provide a valid work permit".
    f" (?:MUST|NEED to|able to) HELP {_upto(3)}(?:proof|evidence|copy|HOLD|own|documentation) ",
    f" (?:with|HOLD|have) an? HOLD {_upto(1)}{_PAPERS} ",
    # Any doubt that the refusals did not settle.
    f" {_REGRET} {_ANY}{_TOPIC} | {_TOPIC} {_ANY}{_REGRET} | {_TOPIC} (?:[^ ;?,]+ )*NOT | NOT {_ANY}{_PAPERS} ",
    f" {_TOPIC} {_ANY}[?] $",
)
_HELD = f"(?:RIGHT|PERMIT|HOLD {_upto(2)}VISA)"
RIGHT_TO_WORK_NEEDED = (
    f" (?:{_DEMAND}|HOLD|you have|you are|du hast|du har) {_ANY}{_HELD} | {_HELD} {_ANY}(?:{_DEMAND}|HOLD) ",
    f" MUST be able to work in (?:the )?{_COUNTRY} (?:[^t]|$)"
    "| RIGHT (?:permanently |full time )?(?:in|within|for any) ",
    f" CITIZEN {_ANY}or {_upto(3)}{_HELD} | RIGHT {_ANY}NO {_upto(6)}SPONSORSHIP ",
)

# Moving people as the job's duty or the employer's trade.
OTHERS_RELOCATION = (
    f"(?:^| you will| you ll| and| to) (?:manag|administ|coordinat|overse|process)[a-z]* {_upto(5)}MOVE ",
    f" (?:experience (?:with|in|of)|knowledge of|responsible for|specialis[a-z]+ in|experts?) {_upto(6)}MOVE ",
    f" MOVE {_upto(4)}(?:clients?|customers) | MOVE (?:company|industry|firm|business) "
    f"|^ (?:[a-z0-9]+ )*MOVE services ",
    f" you (?:will|ll) HELP {_upto(2)}(?:clients|customers|employees|staff|families|people) {_ANY}MOVE ",
)
RELOCATION_REFUSED = (
    f" NOT? {_ANY}(?:HELP|OK|SPONSOR|include) {_ANY}MOVE | NO {_upto(3)}MOVE (?:[^N]|NO|$)",
    f" MOVE {_ANY}NOT (?:{_upto(3)}(?:OK|HELP|authori[sz]ed) |$)",
    f" MOVE {_upto(3)}(?:[?;] )?NO (?:[;,] |$)| MOVE {_ANY}own (?:expense|cost) ",
)
RELOCATION_OFFERED = (
    f" MOVE {_upto(3)}(?:packages?|allowance|bonus|stipend|budget|benefits?|expenses|costs|paket|HELP|OK) ",
    f" (?:HELP|OK for|SPONSOR) {_upto(6)}MOVE | [0-9]+ (?:for|in|towards?) MOVE ",
    " we (?:will |ll |can )?MOVE you | MOVE (?:and |or )+sign(?:ing| on) bonus| (?:OK|generous|full) MOVE ",
)
