"""What a description says of where the work is done.

Each cued sentence is reduced to tokens in capitals ("this JOB is ONSITE FEWDAYS"), and the rules read those.
"""

import polars as pl

from job_assets.parsers.parts.statements import Statements
from job_assets.parsers.text.plain import IN_CLAUSE, has, plain, rewritten


def _upto(count: int) -> str:
    return f"(?:[A-Za-z0-9%'/&+-]+,? ){{0,{count}}}"


_WEEKDAY = r"(?:mon|tues?|wednes|thurs?|fri)(?:days?)?"
_FEW = r"(?:[1-4]|one|two|three|four|a few|a couple(?: of)?|several|some|ein(?:en|em)?|zwei|drei|vier|en|tva|tre|fyra"
_FEW += r"|nagra|ett par|un|deux|trois|dos|tres|een|twee|drie)"
_PER_WEEK = (
    r"(?: ?(?:a|per|each|every|of the|in a|in the|/|pro|die|in der|i|par|a la|por|in de) ?(?:work ?)?(?:week"
    r"|wk|woche|veckan?|semaine|semana))"
)
_FROM_HOME = (
    r"(?:work(?:ing|s)?[ -])?from[ -](?:the comfort of )?(?:your )?(?:own )?home|work(?:ing)?[ -]at[ -]home"
    r"|home[ -]?(?:office[ -])?based|home ?working|remote(?:ly)?|(?:en )?remoto|wfh|telework[a-z]*|telecommut[a-z]*"
    r"|home[ -]?office|mobil(?:e[sn]?| zu)? arbeit(?:en)?|von zu ?hause|(?:pa )?distans(?:arbete)?|hemifran"
    r"|teletravail|teletrabajo|thuiswerk[a-z]*|(?:vanuit )?thuis"
)
# Where a text lost its line breaks: "Dallas, TXHybrid".
_GLUED = "([A-Za-z*])(Remote|Hybrid|On-?[Ss]ite)", "$1 | $2"
# A form's answer on the line after its label.
_ANSWER = r"(?i)^(?:yes|no|none|not [a-z]+|ja|nein|nej)\.?$"
_KIND = "(?:REMOTE|HYBRID|ONSITE)"
_TOKENS = (
    # Other senses, and things other than the work that are remote or on site.
    (
        r"\bremote(?:ly)?[ -](?:sens|control|access|desktop|monitor|sites?|areas?|locations|patient|support|hands"
        r"|server|offices|parts|communit|device|system|troubleshoot|interview|onboard|train|meeting|user|weapon"
        r"|camp|machine)[a-z]*|\bremotely with |away from home"
        r"|\b(?:in|within) an? remote (?:team |work )?(?:environment"
        r"|setting)|^on-?site, [a-z-]+ |on[ -]?site for (?:[a-z]+ )?(?:training|onboarding|orientation|meetings)"
        r"|\bhybride?n?[ /-](?:and |or )?(?:cloud|multi|app|mobile|vehicle|electric|system|infra|architect|it\b|event"
        r"|search|solution|native|integrat|network|data|method|approach to (?:sales|test))[a-z]*"
        r"|\b(?:on[ -]?site|in[ -]person|in[ -]office)(?: or [a-z]+| and virtual)? (?:gym|fitness|park|caf|child"
        r"|day ?care|interview|meet|event|visit|train|lunch|snack|meal|yoga|massage|health|clinic|support|inspect"
        r"|perk|team event|gather|retreat|offsite|onboard|assess|install|staff|amenit|client|customer|social"
        r"|class|workout|wellness|stakeholder|presentation|demo)[a-z]*|\bsummer fridays|\ball on[ -]?site [a-z]+"
        r"|\b(?:remote|on[ -]?site|in[ -]person) (?:and|or) (?:hybrid/ ?)?(?:remote|on[ -]?site|in[ -]office)"
        r" (?:employees|teams?|staff|colleagues|professionals|workers|users)"
        r"|\b(?:interviews?|onboarding|orientation|training|meetings?|meet|apply|retreats?"
        r"|interviewing)(?: [a-z0-9%]+){0,4}"
        r" (?:remote(?:ly)?|in[ -]person|on[ -]?site)"
        r"|\b(?:lunch(?:es)?|snacks|meals|food|breakfast|coffee|drinks|dogs?|yoga|gym|parking)(?: [a-z]+){0,3}"
        r" (?:in (?:the |our )?office|on[ -]?site)|[0-9]+ ?%(?: of the time)? (?:[a-z]+ )?travel"
        r"|travel[a-z :]* [0-9-]+ ?%|\bhybrid (?:role|position) (?:that |which )?(?:will )?(?:blend|combin|bridg|span"
        r"|focus|between|in which)"
        r"|\b(?:home[ -]?office|wfh|remote(?: work)?|work from home)[ -](?:set[ -]?up|stipend|allowance"
        r"|budget|equip|reimb)|\b(?:in|microsoft|ms) office (?:365|suite|manage|admin|setting|work\b[^ ]|procedure"
        r"|equip|software)|\b(?:experience|experienced|comfortable|erfahrung)(?: [a-z-]+){0,5} (?:remote(?:ly)?"
        r"|hybrid|on[ -]?site)|\b(?:up to )?[0-9]+ (?:working )?(?:days|weeks|months) (?:a|per|each) year[a-z ]*"
        r"|\b(?:up to )?[0-9]+ weeks of remote|\badditional remote work|\b(?:our|corporate) home office in"
        r"|\bhybrid (?:role )?(?:of|between) (?:an? )?(?:[a-z]+ )?(?:system|engineer|software|data|sales|develop)"
        r"|\bin[ -]person(?:,|,? and|,? or) (?:online|virtual|via|by phone|(?:on|over) the (?:tele)?phone)"
        r"|\b(?:hybrid|remote) work(?:ing|place)? (?:platform|solution|software|tool|product|technolog)"
        r"|\b(?:knowledge|understanding) of hybrid|[a-z] \(home office\) -|on[ -]?site (?:at|for|during) (?:[a-z]+ )?"
        r"(?:events|shows|conferences)|\bdays? (?:of|for) (?:[a-z]+ )?(?:training|onboarding|orientation|leave|pto)",
        "x",
    ),
    (
        r"\bcannot|n't\b|\b(?:not|non|no|never|unable|ineligible|unavailable|nicht|keine?|inte|ej|ingen|pas|geen"
        r"|niet)\b-?",
        " NOT ",
    ),
    (
        r"\b(?:(?:5|five)(?: \(5\))? ?(?:full )?days?(?: (?:a|per|each) week|/week)?|every day"
        r"|mon(?:day)? ?(?:-|to|through|thru) ?fri(?:day)?|m-f)\b",
        "ALLDAYS",
    ),
    (
        rf"\b{_FEW}(?: \([1-4]\))?\+?(?: ?(?:-|to|or|bis|till|a|/) ?{_FEW})?(?:[ -]?(?:full |work ?)?"
        rf"(?:days?|tagen?|tag|dag(?:ar|en)?|jours?|dias?)\b{_PER_WEEK}?|(?: ?x| times){_PER_WEEK})"
        rf"|\b(?:once|twice){_PER_WEEK}|\b{_WEEKDAY}(?:,| ?-| ?/| to| through| and| &) ?{_WEEKDAY}\b"
        rf"|\b(?:on )?(?:fridays|mondays)\b"
        r"|\b[2-8][05] ?%(?: of (?:the|your|their) time)?|\bhalf (?:of )?(?:the|your) (?:time|week)|\bpart of the week"
        r"|\bhalf of (?:each|the) month|\b(?:[1-9]|1[0-2]) (?:days|times) (?:a|per|each) month",
        "FEWDAYS",
    ),
    (r"\b(?:hybrid(?:e[snmr]?)?|hibrid[oa])\b", "HYBRID"),
    (
        r"\b(?:hybrid(?:arbete|losung|modell?|jobb|tjanst)|teletravail partiel|(?:part(?:ial)?ly|partial|part|semi"
        rf"|teilweise[sr]?|anteilig[a-z]*|delvis|deels|gedeeltelijk)[ -](?:{_FROM_HOME}))\b",
        "HYBRID work",
    ),
    ("HYBRID (?:work )?schedule ?[:-]", "HYBRID work,"),
    (rf"\b(?:{_FROM_HOME})\b", "REMOTE"),
    (r"\bvirtual (position|role|job)\b", "REMOTE $1"),
    (r"\bon-campus (position|role)\b", "ONSITE $1"),
    ("REMOTE-(moglich|option|regelung|tag)", "REMOTE $1"),
    (
        r"\b(?:on[ -]?site|in[ -](?:person|office)|office[ -](?:based|first)|wfo|vor ort|in prasenz|pa plats"
        r"|presen[ct]i[ae]l|sur site)\b",
        "ONSITE",
    ),
    (
        r"\b(?:(?:in|at|from|into|to|out of) (?:the|our|an|their|your|one of our) (?:[a-z.,']+ ){0,3}(?:offices?|hq"
        r"|headquarters|site|campus|hubs?)|from office|office (?:attendance|presence|days)|im buro|pa kontoret"
        r"|au bureau|en la oficina|op kantoor)\b",
        "OFFICE",
    ),
    (rf"\b{_FEW} (REMOTE|ONSITE) days?{_PER_WEEK}", "$1 FEWDAYS"),
    (
        r"\b(?:role|position|job|opportunity|contract|internship|vacancy|opening|post|assignment|stelle|tjansten?"
        r"|rollen|poste|puesto|functie)\b",
        "JOB",
    ),
    (
        r"(?:100 ?% ?|\b(?:fully?|completely|entirely|totally|permanently|exclusively|strictly|primarily|all"
        r"|vollstandig|komplett|voll|helt|volledig|totalmente)[ -])(?:en |de |im )?(REMOTE|ONSITE|OFFICE|distributed)",
        "FULLY $1",
    ),
    # Visits say nothing of the usual place, which the same sentence may still state.
    (r"(?:ONSITE|OFFICE),? (?:[a-z/-]+ ){0,6}(?:at times|as needed|as required)\b", "x"),
    # A form's label lists the choices, and its answer follows.
    (f"(?:{_KIND}(?: ?/ ?|,? or |, )){{1,2}}{_KIND}: ({_KIND})", "workplace: $1"),
    ("  +", " "),
)

_PRESENT = "(?:ONSITE|OFFICE)"
_ALONE = r"(?: (?:only|work|JOB))? ?(?:$|[|;.,()\]/!:-]|[a-z ]{3,20}:)"
_LABEL = (
    r"(?:\blocations?(?: requirements)?|workplace|work ?(?:type|model?|arrangement|setting|environment|site|style"
    r"|schedule|place)|working (?:model?|arrangement|pattern)|JOB type|\btype|schedule|\bwhere|arbeitsort|standort"
    r"|arbeitsmodell|placering|lieu|ubicacion|modalidad|locatie) ?(?:\| )?[:-]"
)
_THIS_JOB = (
    rf"(?:\bthis (?:is|will be)|\b(?:this|the|our|die|le|el|de) {_upto(4)}JOB,? {_upto(1)}(?:is|will|would|requires?"
    rf"|follows"
    r"|offers|operates|works?|has|ist|est|es)|^JOB (?:is|will|requires)|\bJOB (?:ar|utfors)|\bwork (?:is|will be)"
    r"|\barbetet (?:sker|utfors|kommer att)|\byou(?: will|'ll)(?: be)?(?: work(?:ing)?| based)"
    r"|\b(?:must|required to|expected to|need to) (?:be|work|report))"
)


def _of_this_job(kind: str) -> tuple[str, ...]:
    """As a sentence's predicate, a label's value or a recruiter's tag."""
    return (
        rf"{_THIS_JOB} {_upto(5)}\(?{kind}\b|\byou(?: will|'ll) (?:be )?{kind}|\bthis {_upto(2)}{kind},? {_upto(2)}JOB",
        rf"{_LABEL}(?: ?(?:FULLY )?{kind}\b|[ -9<-{{]{{0,45}}[ (\[/-]{kind}(?:{_ALONE}| in ))|#li-{kind}",
    )


def _plainly(kind: str) -> str:
    return (
        rf"\b{kind},? (?:(?:full|part)[ -]time |work(?:ing)? |office |freelance )?JOB"
        rf"|(?:^|[|(\[;] ?| - |time[ ,/-]+){kind}{_ALONE}|FULLY {kind}"
    )


_SPLIT_WEEK = (
    rf"FEWDAYS\)?:? {_upto(6)}\(?(?:{_PRESENT}|REMOTE)|(?:{_PRESENT}|REMOTE)(?: [a-z]*)?[:,]? {_upto(6)}\(?FEWDAYS"
    rf"|\b(?:mix|blend|combination|split|balance|combines?|both|mischung|kombination) {_upto(5)}"
    rf"(?:REMOTE {_upto(2)}(?:and|und|och) {_upto(3)}(?:{_PRESENT}|office)|(?:{_PRESENT}|office) {_upto(2)}(?:and|und"
    rf"|och) {_upto(3)}REMOTE)|\b(?:between|mix of) (?:home (?:and|&) (?:the )?office|(?:the )?office (?:and|&) home)"
)
_DENIED = (
    r"NOT (?:(?:an?|be|been|FULLY|eligible|open|available|for|to|offer(?:ing)?|allow|support|consider(?:ing)?"
    r"|accept(?:ing)?|able|done|performed|worked|work|have|any|option|possibility|of|currently|suitable|HYBRID,?|or"
    r"|de|mojlighet|till) )*(?:HYBRID/)?REMOTE(?:(?: or |/)HYBRID)?"
    r"|REMOTE(?:/HYBRID| or HYBRID)?(?: (?:work(?:ing)?|options?|JOB|candidates|applicants|eligible|arrangements?))* ?"
    r"(?:(?:is|are|will|ist|ar) NOT (?:be )?(?:avail|poss|offer|an opt|permit|allow|consid|accept|moglich|mojlig)"
    r"|(?:: )?NOT (?:avail|poss|offer|allow|permit|elig)|[:?|-] ?NOT ?(?:$|[.|]))"
)
_HYBRID_DENIED = r"NOT (?:(?:an?|offer|be|eligible|for|REMOTE,?|or) )*(?:REMOTE/)?HYBRID"
_CHOICE = (
    rf"REMOTE,? ?(?:or|/|oder|eller) ?{_upto(3)}(?:{_PRESENT}|HYBRID)|(?:{_PRESENT}|HYBRID),? {_upto(4)}(?:or"
    rf"|oder|eller) {_upto(2)}REMOTE"
)
# Rules for other jobs, or for a later time.
_NOT_THIS_JOB = (
    r"depending on (?:the|your) JOB|(?:for|of) the HYBRID work(?:place|force)|ONSITE (?:with|at) (?:our )?(?:customer"
    r"|client)s |\b(?:helps?|lets|enabl[a-z]+|empower[a-z]*) (?:our )?(?:customers|clients|companies|businesses"
    r"|organi[sz]ations)|\b(?:if|for|unless|where) (?:the |this |a |your )?(?:posting|JOB|you are"
    r"|you're) (?:is )?(?:specified|listed|designated|marked)|\b(?:some|few|certain|other|many"
    r"|most) (?:HYBRID )?(?:of our )?(?:roles|positions|teams|jobs)|\?$"
    r"|^REMOTE (?:options?|status|type|eligib[a-z]+|policy) ?:$"
)
_OCCASIONAL = (
    rf"\b(?:option(?:en|s|al)?|possibility|opportunit[a-z]+|JOB to|(?:and|with) (?:the )?ability|potential"
    rf"|flexib(?:ilit[a-z]+|l?e[a-z]*)|occasional(?:ly)?|moglichkeit(?:en)?|mojlighet(?:er)?|possibilite|posibilidad"
    rf"|mogelijkheid) {_upto(5)}REMOTE|REMOTE[ -]{_upto(1)}(?:option|flexib|moglich|possible|days|tage"
    rf"|regelung|opportunities)|\ba REMOTE (?:work )?policy"
    r"|^REMOTE (?:work )?(?:(?:is|may be) (?:available|possible|allowed) after|nach abspr)"
    rf"|\bsome REMOTE (?:work|allowed|is)|\b(?:kannst|konnen sie|kan du|du kan|erbjuder) {_upto(4)}REMOTE"
    rf"|REMOTE {_upto(3)}(?:moglich|when needed|a possibility|an option)|REMOTE (?:work )?as needed"
    rf"|\b(?:alternera|vaxla|varva|kombinera|alternate|alternating) {_upto(6)}REMOTE"
)
_HYBRID_WORK = (
    rf"HYBRID[ -]{_upto(1)}(?:work|werk|sched|model|arbeit|environ|REMOTE|ONSITE|office|set|basis|in |polic|arrang"
    rf"|cultur|way|after|week|flexib|company|full.time)|\b(?:model|schedule|arrangement|setup) is HYBRID"
    r"|\b(?:work(?:ing)?|arbeiten|travail|trabajo|modelo|modalidad|mode|arbeta|jobba|be|days|FEWDAYS) (?:en )?HYBRID"
    r"|: HYBRID$|(?:^|\| )HYBRID (?:with|from) "
)
_REMOTE_WORK = (
    rf"REMOTE[ -](?:first|only|company|nature|is (?:fine|ok)|work (?:is possible|environment))\b|FULLY distributed"
    rf"|\b(?:join(?:ing)? (?:our|an?)|we(?: are|'re) an?|member of our) {_upto(6)}REMOTE (?:[a-z]+ )?(?:team|company"
    rf"|org)|\bwork (?:REMOTE )?from anywhere(?: in|$|[.,!])|JOB (?:can be|may be|is open|is eligible) {_upto(3)}REMOTE"
    r"|\b(?:(?:we|will) hire|open to|will consider) REMOTE|\bor REMOTE\)|(?:^work|\bto work) REMOTE (?:in|within|from) "
    r"|(?:^|OFFICE or )REMOTE (?:in|within|innerhalb|aus|inom|desde) "
    r"|\bwork REMOTE (?:REMOTE|full.time)|^REMOTE (?:candidates|applicants) (?:within|(?:are )?welcome)"
    rf"|^REMOTE (?:ok|welcome)|REMOTE(?: work| JOB)?: (?:yes|ja)\b|\bteam works REMOTE|{_LABEL} anywhere"
    rf"|\b(?:JOB|you) (?:can|may) (?:be|live|work from) {_upto(2)}(?:anywhere (?:in|within) "
    rf"|{_upto(6)}or (?:work )?REMOTE)"
    r"|\bhiring REMOTE (?:in|across|within) |\bas a REMOTE employee|\beveryone (?:works )?REMOTE"
    r"|REMOTE 100 ?%|\bwork full.time,? REMOTE|JOB allows (?:for|you to work) REMOTE"
)
_ONSITE_WORK = (
    rf"{_PRESENT} {_upto(4)}\(?(?:ALLDAYS|full.time)|ALLDAYS {_upto(1)}{_PRESENT}|FULLY OFFICE"
    r"|\b(?:work(?:ing)?|located|based|be) ONSITE|ONSITE (?:work (?:set|is|env)|presence|requir|attend)"
    r"|^ONSITE (?:at|in) our|\bday (?:1|one) ONSITE|ONSITE from day|\bwork together ONSITE"
    r"|\bwe(?: are|'re) an ONSITE |^ONSITE in [a-z ]+, [a-z]{2}\.?$|\bthis JOB is OFFICE\.?$|\bwork full.time OFFICE"
    r"|\b(?:must|required to|expected to|willing to|JOB (?:does|will)) work OFFICE(?:$|[.,;]| in | and is)"
    r"|\bwork OFFICE is (?:mand|requir)"
    r"|\b(?:commute|report|come) OFFICE daily|JOB works OFFICE"
    r"|ONSITE (?:work location|at (?:the|our) (?:facility|plant|clinic))|\b(?:looking for|seeking|hiring) an ONSITE "
)
_EVERY_DAY = rf"{_THIS_JOB} {_upto(3)}(?:FULLY OFFICE|OFFICE {_upto(2)}(?:ALLDAYS|full.time|daily))"
# A rule further up outranks those below it. Those about this job are sure enough to correct a source's own flag.
_RULES = (
    ("hybrid", (*_of_this_job("HYBRID"), rf"{_THIS_JOB}{IN_CLAUSE}*(?:{_SPLIT_WEEK})")),
    ("remote", _of_this_job("REMOTE")),
    ("hybrid", (_SPLIT_WEEK, _plainly("HYBRID"), _HYBRID_WORK)),
    ("onsite", ("DENIED", *_of_this_job("ONSITE"), _EVERY_DAY)),
    ("remote", (_plainly("REMOTE"), _REMOTE_WORK)),
    ("onsite", (_plainly("ONSITE"), _ONSITE_WORK)),
    ("hybrid", (_OCCASIONAL,)),
)
_HYBRID_JOB, _REMOTE_JOB, _HYBRID_POLICY, _ONSITE_JOB, _REMOTE_POLICY = range(5)


def described_workplaces(statements: Statements) -> pl.DataFrame:
    """Each posting's `workplace` by its text, and whether that `is_sure` because it is said of this very job."""
    words, rank = pl.col("words"), pl.col("rank")
    answer = pl.when(pl.col("following").str.contains(_ANSWER)).then(": " + pl.col("following"))
    answered = pl.concat_str(pl.col("sentence").str.strip_suffix(":").str.strip_suffix("?"), answer)
    found = statements.about("workplace").select("row", sentence=pl.coalesce(answered, "sentence"))
    if found.is_empty():
        return statements.unanswered({"workplace": pl.String, "is_sure": pl.Boolean})
    denials = (r"NOT (?:an? )?(?:FULLY REMOTE|REMOTE only)", "x"), (_DENIED, " DENIED "), (_HYBRID_DENIED, "x")
    ranks = [pl.when(has(pattern)).then(rank) for rank, (_, patterns) in enumerate(_RULES) for pattern in patterns]
    read = (
        found.select(pl.col("sentence").unique())
        .with_columns(words=rewritten(plain(rewritten(pl.col("sentence"), _GLUED)), *_TOKENS))
        .filter(has(_KIND, "FULLY|DAYS|(?:works?|is|time) OFFICE|daily|home|anywhere") & ~has(_NOT_THIS_JOB))
        .with_columns(rewritten(words, *denials))
        .with_columns(is_choice=has(_CHOICE) & ~has(r"FEWDAYS|(?:^|\| |is a )HYBRID JOB"), is_denial=has("DENIED"))
        .with_columns(rank=pl.coalesce(ranks))
        # Where the applicant may choose, the job can be done remotely.
        .with_columns(rank=pl.when(pl.col("is_choice") & rank.is_not_null()).then(_REMOTE_POLICY).otherwise(rank))
        .drop_nulls("rank")
    )
    stated = found.join(read, on="sentence")
    is_denied = pl.col("row").is_in(stated.filter("is_denial")["row"].implode())
    postings = (
        stated.filter(~(is_denied & (rank == _REMOTE_JOB)))
        .group_by("row")
        .agg(
            rank.min(),
            is_sure=rank.is_in([_HYBRID_JOB, _REMOTE_JOB, _ONSITE_JOB]).any(),
            is_also_remote=rank.is_in([_REMOTE_JOB, _REMOTE_POLICY]).any(),
        )
    )
    kinds = {rank: kind for rank, (kind, _) in enumerate(_RULES)}
    workplace = rank.replace_strict(kinds, return_dtype=pl.String)
    # A text that also calls the work remote is in two minds, so it corrects no source.
    is_sure = pl.col("is_sure") & ((workplace == "remote") | ~pl.col("is_also_remote"))
    return statements.for_each_posting(postings.select("row", workplace=workplace, is_sure=is_sure))
