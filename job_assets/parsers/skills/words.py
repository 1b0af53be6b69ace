"""The nouns that complete a skill's phrase, as alternatives of a regular expression."""

NAME_HEAD = (
    r"frameworks?|certifications?|technolog(?:y|ies)|development|ecosystem|stack|suite|cloud|architectures?"
    r"|administration|programming|scripting|databases?|methodolog(?:y|ies)|protocols?|principles|patterns?|standards?"
)
TOPIC_HEAD = (
    rf"{NAME_HEAD}|tool(?:s|ing|sets?|chains?)?|platforms?|systems?|services|solutions|environments?|pipelines?|methods"
    r"|techniques|(?:best )?practices|concepts|fundamentals|basics|theory|librar(?:y|ies)|design|applications?|apps"
    r"|models|process(?:es)?|languages?|industry|sector|domain|infrastructures?|engineering|management|testing|tech"
    r"|logic|threats|algorithms|software|products|degree|providers|engines?|servers|components|strategies|approaches"
    r"|paradigms|workflows|lifecycle|regulations"
)
