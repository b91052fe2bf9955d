"""A sheet that holds whatever its form says, a line for each label: "DEX: 16 (+3)"."""

import re

from engine.errors import Refused
from engine.fields import by_label
from engine.names import fold
from engine.turns import characters

MOST_LINES, LONGEST_LINE = 60, 300
AMOUNT = r"[+-]?\d{1,9}"
DICE = r"\d{0,2}d\d{1,3}(?: ?[+-] ?\d{1,6})?"
NUMBER = re.compile(
    rf"(?:(?P<dice>{DICE})|(?P<level>{AMOUNT})(?: ?/ ?(?P<most>\d{{1,9}}))?)"
    r"(?: ?[(\[](?P<modifier>[+-]\d{1,9}|0)[)\]])?",
    re.I,
)


class Character(characters.Character, kw_only=True):
    own_lines: list[str] = []

    @property
    def written(self) -> dict[str, str]:
        return by_label(self.own_lines)

    def label_for(self, typed: str) -> str | None:
        return next((label for label in self.written if fold(label) == fold(typed)), None)

    def write(self, label: str, text: str) -> None:
        """No text takes the line away. A spreadsheet's cell parts the lines with commas, so none holds one."""
        label = self.label_for(label) or " ".join(re.sub("[:,;]", " ", label).split())
        lines = self.written | {label: " ".join(re.sub(r"[,;]", " ·", re.sub(r"(?<=\d),(?=\d{3})", "", text)).split())}
        self.own_lines = [f"{label}: {text}" for label, text in lines.items() if text]
        if len(self.own_lines) > MOST_LINES or len(label) + len(text) > LONGEST_LINE:
            raise Refused(f"a sheet holds at most {MOST_LINES} lines of {LONGEST_LINE} letters, besides its biography")

    def numbers(self) -> dict[str, int | str]:
        """As a roll takes them: of "16 (+3)" the modifier, and of "7/12" what is left."""
        found = ((label, NUMBER.fullmatch(text)) for label, text in self.written.items())
        return {label: n["dice"] or int(n["modifier"] or n["level"]) for label, n in found if n}

    def count(self, typed: str, amount: int) -> str | None:
        """Add to a line's number, and give its label. None if there is no such line."""
        label = self.label_for(typed) or self.label_for(f"{typed}s")
        number = NUMBER.fullmatch(self.written[label]) if label else None
        if not (label and number and number["level"]):
            return None
        level, signed = int(number["level"]) + amount, number["level"][0] in "+-"
        if level < 0 and not signed:
            raise Refused(f"{self.name} has only {number['level']} {label}")
        level = min(level, int(number["most"] or level))
        self.write(label, f"{level:{'+' * signed}}{number.string[number.end('level') :]}")
        return label
