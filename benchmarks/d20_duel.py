"""The duel of duel.toml, as a GM would script it with the d20 library."""

import json
import sys
from collections import Counter

import d20

REVAN = {"side": "heroes", "hp": 12, "attacks": 2, "acc": 7, "eva": 10, "bod": 3}
ORC = {"side": "orcs", "hp": 16, "attacks": 1, "acc": 6, "eva": 9, "bod": 5}


def duel() -> str:
    revan, orc = dict(REVAN), dict(ORC)
    for _ in range(10):
        for me, foe in ((revan, orc), (orc, revan)):
            for _ in range(me["attacks"]):
                roll = d20.roll("1d6").total
                if roll == 6 or me["acc"] + roll > foe["eva"]:
                    foe["hp"] -= max(1, me["bod"] + d20.roll("1d4").total - foe["bod"])
                    if foe["hp"] <= 0:
                        return me["side"]
    return "unfinished"


battles = int(sys.argv[1])
ends = Counter(duel() for _ in range(battles))
print(json.dumps({"wins": {side: ends[side] / battles for side in ("heroes", "orcs")}}))
