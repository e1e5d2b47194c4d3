"""Replies to greetings, thanks and farewells, which need no model."""

import re

from backend.chains import phrases
from backend.knowledge.terms import words

# These read `words`. The first that is said decides, as a farewell does in "obrigado, tchau".
_FORMULAS = {
    phrases.FAREWELL: r"tchau|xau|adeus|falou|flw|abracos?|ate (logo|mais|breve|amanha|depois|ja|a proxima)"
    r"( tarde)?|bom (descanso|trabalho|fim de semana)|(good)?bye|see you",
    phrases.WELCOME: r"o?brigad(o|a|ao|inh[oa])|obg|valeu|vlw|grat[oa]|agradec\w+|thanks|thank you",
    phrases.GREETING: r"oi+e?|ola|alo|opa|ei|e ai|salve|bom dia|boa (tarde|noite)|tudo (bem|bom|certo|joia)"
    r"|como (vai|(voce )?esta)|hello|hi|hey|good (morning|afternoon|evening)|how are you",
    phrases.AT_YOUR_SERVICE: r"ok(ay)?|certo|beleza|blz|entendi|perfeito|otimo|legal|show|ta bom|combinado",
}
_PADDING = (
    r"muito|mesmo|viu|entao|e|a|ai|so|isso|era|por (hoje|enquanto)|prosa|(com )?(voce|vc)|pessoal|amig[oa]"
    r"|pel[ao]s? (sua )?\w+|por tudo|very much|a lot|there"
)
_ONLY_COURTESY = re.compile("(?:(?:{}) )++".format("|".join([*_FORMULAS.values(), _PADDING])))


def reply_to(text: str) -> phrases.Phrase | None:
    """None if it says anything more."""
    said = f"{' '.join(words(text))} "
    if not _ONLY_COURTESY.fullmatch(said):
        return None
    return next((reply for reply, formula in _FORMULAS.items() if re.search(rf"\b({formula}) ", said)), None)
