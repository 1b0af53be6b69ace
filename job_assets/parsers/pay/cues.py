"""The words around a sum that tell pay from other money. The patterns are for Polars, on text in lower case."""

from job_assets.parsers.pay.words import EXTRA, EXTRA_ADJECTIVE

PAY_WORD = (
    r"salar(?:y|ies|is|io|ial|iale)|salário|salaire|\bpa(?:y|ys|ying|yrate|yment)\b|compensation|\bcomp\b|\bwages?\b"
    r"|remunera|rémunéra|\brates?\b|\bbase\b|\bearn(?:ings?|ing potential)?\b|\bote\b|\bctc\b|\bincome\b|hiring range"
    r"|(?:role|position|job) starts at|\b(?:be|get|are) (?:paid|compensated)\b|\bbudgeted\b|\b(?:to|can|will) make $"
    r"|(?:^ ?|[.;:] )starting at $|\brange\b|gehalt|vergütung|lohn\b|verdienst|lön\b|løn|loon\b|sueldo|retribu"
    r"|stipendio|\bral\b|wynagrodzenie|palkka|\bmzda|\btjm\b|年収|年俸|[^支]給|薪|工资|待遇|급여|연봉|월급"
    r"|gehält|bezahlung|entgelt|wir zahlen|taux horaire|bolsa|\bmzd[uy]|\bplat\b|widełki|stawka|fizetés"
    r"|зарплат|заработн|оклад|доход|оплата труда|з/п"
)
OTHER_WORD = (
    rf"\b(?:{EXTRA}|stipends?|insurance|tuition|assistance|assets|sales of|in sales|grants?|invest(?:ed|ments?)|backed"
    r"|fundrais[a-z]+|deals?|quotas?|portfolios?|projects|contracts|accounts|savings?|costs?|fees?|worth|valued?"
    r"|credits?|discounts?|contributions?|hra|hsa|fsa|gift|prizes?|awards?|referrals?|donat[a-z]+|turnover|premiums?"
    r"|coverage|benefit of|top (?:performers|earners|reps|agents)|wellness|gym|spend|loans?|repayment|mileage"
    r"|price[sd]?|save[sd]?|household|incomes|acv|purchases?|transactions|scholarships?|raises?|increases? of)\b"
    r"|\b(?:extra|additional) $|\b(?:clients|customers|families|users) (?:who )?(?:earn|mak|pay)[a-z]*"
    r"|budget(?:s|ing|\b)|zuschuss|gutschein|umsatz|bidrag|omsätt|värde|vergoeding|sachbezug|prämie"
    r"|\b(?:order|ticket) sizes?|\bdebt|forgiveness|packaging|d.affaires|restaurant\b[ (:]*$|facturaci|faturamento"
    r"|\bvale\b|aux[ií]lio[ -][act]|buoni|dofinansow|příspěvek|компенсац|преми|бонус"
    r"|\b(?:fertility|adoption|surrogacy|selling|sold|(?:call|pick|production|conversion) rates?)\b"
    r"|手当|交通費|資本金|売上|賞与|补贴|奖金|融资"
)
# "Salary plus bonus: $90,000" still speaks of the salary.
ASIDE = rf"\([^()]*\)|(?:\+|&|\b(?:plus|and|with|including|excluding|without|before)\b) ?(?:[a-z]+ )?(?:{EXTRA})\b ?:"
# So do "the salary for the Grants Manager is" and "the range, not including equity, is".
INSERTED = (
    r"(salary|pay|compensation|rate|range)(?: for (?:the|this|an?|our) (?:[a-z/&,-]+ ){1,6}?"
    r"|(?: for this [a-z]+)?, (?:not including|excluding|exclusive of|before)[^,#]*, )(is|will be|ranges)\b"
)
OTHER_NOUN = (
    rf"(?:{EXTRA}|stipend|insurance|life|tuition|assets|sales|market|grant|investment|savings|credit|gift|award"
    r"|tips|contribution|premium|deals?|quota|budgets|projects?|contracts|accounts|customers|users|fee|loan|assistance|acv"
    r"|debt|spend|lifetime"
    r"|[a-zäöü]*(?:gutschein|zuschuss|budget|bonus|prämie|sachbezug)[a-z]*)\b"
)
OTHER_AFTER = rf"^\+? ?(?:(?:{EXTRA_ADJECTIVE}) ){{0,3}}{OTHER_NOUN}|^ ?(?:%|/ ?(?:[a-mo-z]|n[^e])|per |towards? )"
# "$85+ million", and "the mid $60s".
NO_AMOUNT_AFTER = r"^[+ -]*(?:[mb]|tr|quadr)illion|^'?s\b"
PURPOSE_AFTER = r"^ (?:for|towards?|to (?:spend|use|cover|help|support)|in|of) "
OTHER_SOON_AFTER = rf"^\+? ?(?:[a-z][a-z-]* ){{0,3}}{OTHER_NOUN}"
JOINED_AFTER = (
    r"^\+? ?(?:plus|and|along|with|including|incl|or|depending|doe|based|salary|base|ote|before|excluding)\b"
    r"|^ in (?:our|the) (?:low|high)"
)
PAY_AFTER = r"^[+ (-]*(?:[a-z]+ )?(?:salary|base|ote|doe|gross|brutto|bruto|brut|gehalt|depending on exp)\b"
ON_TOP_OF_PAY = r"^ ?(?:[a-z0-9%]+ )?(?:bonus|benefits|bens|equity|super|commission|package|pension|car)\b"
PERIOD_WORD = (
    r"hourly|per hour|annual|yearly|per year|monthly|per month|weekly|daily|day rate|jahres|monats|stundenlohn"
    r"|horaire|mensuel|mensual|mensal|annuel|anual|månadslön|timlön|uurloon"
    r"|年収|年俸|年薪|月給|月収|月薪|時給|时薪|日給|연봉|월급|시급"
)

# "If you charge $120/hr" promises nothing, and nor does what others earn.
SUPPOSED = (
    r"\b(?:if you|imagine|suppose)\b(?: [a-z']+){0,2} (?:make|earn|charge|bill|sell|close)[^.]*$"
    r"|\b(?:our|their|whose) (?:graduates|grads|alumni|students|learners)(?: [a-z]+){0,2}"
    r" (?:earn|land|go on|secure|make|get|see|report)[^.:]*$"
    r"|\b(?:roles|positions|candidates|placements|jobs) (?:with|on|at) salaries[^.:]*$"
    r"|\b(?:national|industry) (?:average|median) (?:[a-z]+ )?(?:is|of|for)[^.:]*$"
)

# The ends of a range may stand apart: "from $61,000 at entry level to $83,000", or "Min" and "Max" on two lines.
BOTTOM_LABEL = r"\b(?:min(?:imum|imal)?|low(?:est)?)\b[a-z .:()]*$|\b(?:from|von) ?: ?$"
MIDDLE_LABEL = r"\b(?:midpoint|mid-point|mid ?:)[a-z .:]*$"
TOP_LABEL = r"\b(?:max(?:imum|imal)?|high(?:est)?)\b[a-z .:()]*$|\b(?:to|bis|tot) ?: ?$"
TOP_PHRASE = r"^(?:up to|to|bis|max|hasta|jusqu)"
MORE_THAN_BASE = r"\+|\b(?:plus|earn|potential|commission|bonus|ote|total|incentive|overtime|tips|differential|make)"
LOW_END_ON_ITS_LINE = r"^[^a-z]*[0-9]k?(?: [a-z]{3})?$|[0-9]k? ?(?:[–—-]|to)$|^(?:[–—-]+|to)$"
# In India, an intern's pay is a stipend and a recruiter's offer a budget.
INDIAN_LABEL = r"(?:stipend|budget|package)([ :-]+(?:up ?to )?(?:₹|rs|inr|[0-9. -]+(?:lpa|la[ck])))"

# "$60,000 to a maximum of $80,000", "$60,000 (entry) - $80,000", "high $70,000s to mid $80,000s".
WORDY_RANGE = (
    r"([0-9]k?|/year|/hour)(?:(?: \((?:entry|min|low|junior)[a-z ]*\)| in (?:our|the) lowest[a-z ]*?) (?:up to|to|-) "
    r"|s? (?:up to|to|and) (?:a (?:maximum|max|high) of |(?:the )?(?:low|mid|high)[ -]))([$€£][0-9,.]+)s?"
)

HEADLINE = r"^[^$]+(?:[ ,] ?[-–|;] ?|[(|;] ?)$"
ENDS_HEADLINE = r"^[ +)]*(?:$|plus |approx|total|[,+])"

ROLE = (
    r"\b(?:developer|engineer|architect|admin|administrator|analyst|manager|consultant|specialist|director|lead|dba"
    r"|programmer|designer|scientist|technician|tester|support|accountant|controller|coordinator|nurse|driver|expert"
    r"|assistant|representative|executive|officer|supervisor|therapist|mechanic|operator|dev|devops|pm|qa|vp|cto)s?\b"
)
# A job's title, up to its first sum: it names a role and is no sentence.
TITLE = rf"^[^$€£]*{ROLE}[^$€£]*[$€£]|^[$€£][^ ]+ [^$€£]*{ROLE}"
PROSE = r"^[^$€£]*\b(?:we|you|your|our|will|is|are|has|have|that|who|experience|manag(?:e|es|ed|ing))\b"
ENDS_TITLE = r"^[ +)]*(?:$|[^a-z ]|w/|w-?2|c2c|contract)"
WAGE_IN_TITLE = r"(?:^|[^0-9.,])(?:[3-9][0-9]|[1-3][0-9]{2})(?:k|,[0-9]{3})|[0-9]{2} ?/ ?h"
# Too large for the bonus that a title may list next.
SALARY_SIZED = r"[^0-9.,](?:[89][0-9]|[1-3][0-9]{2})(?:k|,000)"
# Alone in a title, a small round sum is a bonus, and millions are the employer's.
NO_WAGE = r"^(?:up to )?\$(?:[12]?[0-9](?:k|,[05]00)|[0-9.]+ ?m+)\+?$"
SUM_IN_TITLE = r"[$€£₹¥₽円元]|[0-9] ?(?i:k|lpa|/ ?h|usd|eur|pln|zł|руб)"
SALARY_LABEL = r"(?:salary|lön|gehalt|salaire|salario)(?: min| max)?(?:imum)?(?::| på| of| is)? $"
HOURLY_RANGE = r"[$€£][1-9][0-9][0-9.]* ?(?:-|–|to) ?[$€£]?[0-9.]+ ?(?:/ ?|per |an )h"
