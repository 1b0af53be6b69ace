"""The words around an amount of pay, as patterns that the readers of pay fields and of descriptions share."""

_SCALE_SPELLINGS = {
    1e3: "k t thousand tsd tausend tusen mil mille tys tis тыс rb ribu bin 千",
    1e4: "万 萬 만",
    1e5: "l lakh lakhs lac lacs lpa",
    1e6: "m mm mn mio mill million millions millionen millones milhões млн jt juta triệu tr",
    1e7: "cr crore crores",
    1e9: "b bn billion mrd",
}
SCALES = {spelling: scale for scale, spellings in _SCALE_SPELLINGS.items() for spelling in spellings.split()}

RANGE_WORD = (
    "-{1,2}|[~～〜至]|to|through|thru|(?:rising|increasing|progressing) to|and up to|up to|and|bis zu|bis|und|à|au|a|et"
    "|y|e|tot|en|till|til|och|og|hasta|até|al|do|až|до"
)
UPPER_BOUND = (
    "up to|upto|up till|max|maximum|maximal|maximaal|máximo|under|below|less than|as much as|as high as|no more than"
    "|not to exceed|capped at|bis zu|bis|jusqu'à|jusqu'a|hasta|até|fino a|tot|upp till|op til|opptil|do|до|<|≤"
)
# What may stand between an amount and its period.
QUALIFIER = (
    "gross|net|nett|brutto|netto|bruto|brutos|brut|bruts|nets|netos|neto|lordi|lordo|netti|líquidos|base|basic|salary"
    "|pay|ote|doe|fixed|fixe|fix|vat|b2b|ht|b|starting|before tax|after tax|gehalt|ca|brutas|brute"
)
EXTRA = (
    "bonus|bonuses|equity|stock|shares|options|rsus?|commissions?|relocation|allowance|budget|reimbursement|funding"
    "|raised|backed by|valuation|revenue|arr|incentives?|differential|prime|prämie|provision|seed|series [a-f]|match"
    "|weighting|vouchers?|tickets? restaurants?|sign(?:ing|[- ]?on)|refer-a-friend|jobticket"
)
EXTRA_ADJECTIVE = (
    "in|of|as|an?|annual|yearly|quarterly|monthly|weekly|london|meal|cash|sign(?:ing|[- ]?on)|joining|referral"
    "|retention|performance|target|welcome"
    "|hiring|learning|training|worth|total|home office"
)
ON_TARGET = r"\b(?:ote|on[- ]target earnings|total (?:comp|compensation|package)|tc|mål ?lön|zielgehalt)\b"
ESTIMATE = r"(?i)\best[.):]|^est\b|\bestimat|geschätzt|schätzung"
EMPLOYERS_OWN = r"(?i)employer[ -](?:est|provided)|estimated base|arbeitgeber"
