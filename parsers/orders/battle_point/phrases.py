"""The phrases of a turn."""

from msgspec.structs import replace

from parsers.orders.phrases import NUMBER, SHARED
from parsers.orders.rules import Rule, becomes, dropped, last_becomes

RULES = [
    Rule("^(hash|list)? num (stop|close|colon|dash)", becomes("break", "bullet")),
    Rule("^detail colon", becomes("prep")),
    *SHARED,
    Rule("gesture range", last_becomes("filler")),
    Rule("^near $", last_becomes("range")),
    Rule("(plus|dash)? num (slash num)? stat|stat colon? num (slash num)?|plus num", becomes("stat")),
    Rule(f"{NUMBER} (?=(again|word|filler|weapon|range){{0,2}} ammo)", becomes("times")),
    Rule("loose.flee (?=(him|det? foe) prep (with|$|stop|comma))", last_becomes("verb", sense="slash")),
    Rule("num (stop|close) (?=verb|loose|light|skill)", becomes("then")),
    Rule("(?<=prep|open|comma|dash|colon) near (?=close|comma|stop|dash|then|and|$)|(?<=foe|weapon) near $",
         lambda match: [replace(match[0], kind="range")]),
    Rule("open (det|foe|ally|with|prep|weapon|my|range|times|comma|stat|self|filler){1,7} close",
         lambda match: [token for token in match[1:-1] if token.kind != "comma"]),
    Rule("if (i|he|me|others) (be|light|filler|word|det|modal){0,4} stat word?", dropped),
]  # fmt: skip
