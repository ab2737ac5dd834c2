"""Fits a deadline in the GM's own words into lines that were written for “Friday at noon”."""

import re

_SLOT = re.compile(r"(?i)(?:\b(on|by|before|until after|until|beyond|for) )?\{deadline\}")
_LEAD_IN = re.compile(r"(?i)(by|on|at|until|no later than|before|within|in) (?=\S)")
_SPAN = re.compile(r"(?i)[\w-]+ (?:minute|hour|day|night|week|month)s?")
# These have a capital only because they began what was typed.
_COMMON = re.compile(
    r"(?:The|An?|This|Next|To(?:day|night|morrow)|Mid(?:night|day)|Noon|Dawn|Dusk|Daybreak"
    r"|Sun(?:rise|set|down)|Nightfall|First|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten"
    r"|Eleven|Twelve|Twenty|Forty)\b"
)


def moment_in(deadline: str) -> str:
    """“Dawn” from “Before dawn.”, and “48 hours from now” from “Within 48 hours”."""
    lead_in = _LEAD_IN.match(deadline)
    moment = re.sub(r"(?<!\.\w)[.!]+$", "", deadline[lead_in.end() if lead_in else 0 :])
    if _COMMON.match(moment):
        moment = moment[0].lower() + moment[1:]
    return f"{moment} from now" if _SPAN.fullmatch(moment) else moment or deadline


def fitted(line: str, deadline: str, days: tuple[str, ...]) -> str:
    """Only a day has things happen “on” it, and only “before” suits “the summit ends”."""
    if "{deadline}" not in line:
        return line
    before = deadline.casefold().startswith("before ")

    def fit(slot: re.Match[str]) -> str:
        said = (slot[1] or "").lower()
        if before and said in ("", "on", "by", "for"):
            word = "before"
        elif said == "on" and not moment_in(deadline).startswith(days):
            word = "by"
        else:
            return slot[0]
        return f"{word.capitalize() if slot[0][0].isupper() else word} {{deadline}}"

    return _SLOT.sub(fit, line)
