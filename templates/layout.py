"""Lets a template be laid out for whoever reads it."""

import re
from collections.abc import Iterable, Iterator

from jinja2.ext import Extension
from jinja2.lexer import TOKEN_BLOCK_END, TOKEN_DATA, Token, TokenStream
from markupsafe import Markup, escape


class Layout(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        """Indentation is dropped."""
        return "\n".join(line.lstrip(" \t") for line in source.split("\n"))

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        """A line that ends in a backslash goes on in the next. Blank lines after a `%` statement are kept."""
        for token in stream:
            yield token._replace(value=token.value.replace("\\\n", "")) if token.type == TOKEN_DATA else token
            if token.type == TOKEN_BLOCK_END and token.value.isspace() and token.value.count("\n") > 1:
                yield Token(token.lineno, TOKEN_DATA, "\n" * (token.value.count("\n") - 1))


def pieces(block: str) -> list[str]:
    return [piece for line in str(escape(block)).split("\n") if (piece := line.strip())]


def joined(block: str, gap: str = ", ", last_gap: str | None = None) -> Markup:
    """A block's lines as a list, without the empty ones."""
    *rest, last = pieces(block) or [""]
    return Markup(f"{gap.join(rest)}{last_gap or gap}{last}" if rest else last)


def phrase(block: str) -> Markup:
    """A block's lines as one, parted by spaces, but for those that begin with a comma or a stop."""
    words = "".join(piece if re.match(r"[,.;:](\s|$)", piece) else f" {piece}" for piece in pieces(block))
    return Markup(re.sub(" {2,}", " ", words).strip())


def run_on(block: str, events: Iterable[object]) -> Markup:
    """A block's sentences, where two short ones about the same fighter are one: "Mira defends, and is Braced." """
    names = {str(escape(getattr(event, role, None) or "")) for event in events for role in ("who", "actor", "target")}
    sentences: list[str] = []
    before = ""
    for sentence in pieces(block):
        subject = max((name for name in names if sentence.startswith(f"{name} ")), key=len, default="")
        is_short = not re.search(r"[,:.] | and ", sentence.removeprefix(subject))
        if subject and subject == before and is_short:
            sentences[-1] = f"{sentences[-1][:-1]}, and{sentence.removeprefix(subject)}"
            before = ""
        else:
            is_labelled = bool(sentences) and sentences[-1].endswith(":")  # "Burn:" is not the cause of what comes next
            before = subject if is_short and sentence.endswith(".") and not is_labelled else ""
            sentences.append(sentence)
    return Markup("\n".join(sentences))


def line(block: str) -> Markup:
    """A phrase that ends its line, if there is anything in it."""
    return (words := phrase(block)) and words + "\n"
