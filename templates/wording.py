"""Events into words. Templates write a small neutral HTML, which `markup` turns into each forum's own."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from datetime import date, datetime, tzinfo
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Self
from zlib import crc32

from markupsafe import Markup

from engine.errors import Fault
from engine.fields import heading
from engine.ledger import document
from engine.rules import AnyRules

POSTS = Path(__file__).parent / "posts"
MACRO_NAME = re.compile(r"% macro (\w+)")
ADJECTIVE = re.compile(
    r"^\w*(?:[^e]ed|ing|ible|less|ous|sive|ozen|ound|oken|leep)$|^(?:Prone|Blind|Weak|Slow|Berserk)$"
)
log = logging.getLogger(__name__)

Macro = Callable[..., str]
_editable = ContextVar("editable", default=True)
_catalogue: ContextVar[object] = ContextVar("catalogue")


class BadTemplate(Fault):
    pass


def join_words(words: Iterable[object], last: str = "and") -> str:
    """Of a thing that has a name, that is the word."""
    *rest, final = [str(getattr(word, "name", word)) for word in words] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def are_names(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(part, str) for part in value)


def vary(key: object, *wordings: str) -> str:
    """One of several wordings, always the same for the same key, and chosen without dice."""
    return wordings[crc32(repr(key).encode()) % len(wordings)]


def chance(share: float, decimals: int = 0) -> str:
    """A simulation never proves that something is certain, or impossible."""
    least = 10**-decimals / 100
    if share < least:
        return f"under {least:.{decimals}%}"
    return f"over {1 - least:.{decimals}%}" if share > 1 - least else f"{share:.{decimals}%}"


def teller(module: str) -> Callable[..., object]:
    """Each is imported when it is first used, since a game needs only one."""
    return lambda *values: import_module(f"templates.telling.{module}").passages(*values)


FILTERS: dict[str, Callable[..., object]] = {
    "names": join_words,
    "sentence": lambda text: text[:1].upper() + text[1:],
    "counted": Counter,
    "size": lambda html: len(html.encode()),
    "chance": chance,
    "passages": teller("nights"),
    "turn_passages": teller("turns"),
}


@contextmanager
def answering(*, editable: bool) -> Iterator[None]:
    """Within it, a macro's `can_edit()` says whether its reader can edit what is being answered."""
    token = _editable.set(editable)
    try:
        yield
    finally:
        _editable.reset(token)


class CurrentCatalogue:
    """A macro's `book`. Macros are compiled once, and the catalogue changes while a game runs."""

    def __getattr__(self, name: str) -> object:
        return getattr(_catalogue.get(), name)


class Wording:
    """An event is rendered by the macro that has its class's name. Macros call each other as `m.name(...)`.

    A macro in the GM's folder replaces ours of the same name.
    """

    def __init__(
        self,
        rules: AnyRules,
        catalogue: object,
        zone: tzinfo,
        link: Callable[[str], str] = str,
        own: Path | None = None,
    ) -> None:
        self._folders = [POSTS / folder for folder in ("shared", *rules.packages)]
        self.link = link
        self._own = own
        self._zone = zone
        self._catalogue: Callable[[], object] = lambda: catalogue
        self._macros = cache(self._compile)
        self._globals = {
            "book": CurrentCatalogue(),
            "link": link,
            "vary": vary,
            "course": lambda record: rules.course(document(record)),
            "can_edit": _editable.get,
            "heading": lambda field: heading(field, rules.labels),
        }

    def __call__(self, event: object) -> str:
        return self.render(type(event).__name__, event)

    def render(self, macro: str, *values: object) -> str:
        with self.at_hand():
            return re.sub(r"\n{3,}", "\n\n", str(getattr(self.macros, macro)(*values))).strip()

    def about(self, catalogue: Callable[[], object]) -> Self:
        """The same words, for a catalogue as it stands whenever they are rendered."""
        wording = copy(self)
        wording._catalogue = catalogue
        return wording

    @contextmanager
    def at_hand(self) -> Iterator[None]:
        """Around any call of a macro."""
        token = _catalogue.set(self._catalogue())
        try:
            yield
        finally:
            _catalogue.reset(token)

    def when(self, moment: date) -> str:
        if not isinstance(moment, datetime):
            return f"{moment:%a} {moment.day} {moment:%b %Y}"
        local = moment.astimezone(self._zone)
        return f"{self.when(local.date())}, {local:%H:%M %Z}"

    @property
    def macros(self) -> SimpleNamespace:
        return self._macros()

    def _compile(self) -> SimpleNamespace:
        macros = SimpleNamespace()
        stock: dict[str, Macro] = {}
        for file in (file for folder in self._folders for file in sorted(folder.glob("*.jinja"))):
            load = cache(partial(self._load, file, macros, sandboxed=False))
            stock |= {name: deferred(load, name) for name in MACRO_NAME.findall(file.read_text("utf-8"))}
        own: dict[str, Macro] = {}
        for file in sorted(self._own.glob("*.jinja")) if self._own else ():
            own |= self._load(file, macros, sandboxed=True)
        if unknown := own.keys() - stock.keys():
            raise BadTemplate(f"{self._own}: there is no macro {join_words(sorted(unknown), 'or')} to replace")
        vars(macros).update(stock | {name: guarded(name, macro, stock[name]) for name, macro in own.items()})
        return macros

    def _load(self, file: Path, macros: SimpleNamespace, *, sandboxed: bool) -> dict[str, Macro]:
        from jinja2 import Environment, StrictUndefined, TemplateError, runtime
        from jinja2.sandbox import ImmutableSandboxedEnvironment

        from templates.layout import Layout, joined, line, phrase, run_on

        kind = ImmutableSandboxedEnvironment if sandboxed else Environment
        jinja = kind(autoescape=True, undefined=StrictUndefined, line_statement_prefix="%", trim_blocks=True)
        jinja.add_extension(Layout)
        jinja.globals |= {**self._globals, "m": macros}
        jinja.filters |= {
            "when": self.when,
            "joined": joined,
            "phrase": phrase,
            "line": line,
            "run_on": run_on,
            **FILTERS,
        }
        jinja.tests |= {"adjective": ADJECTIVE.search, "names": are_names}
        try:
            module = jinja.from_string(file.read_text("utf-8-sig")).module
        except (TemplateError, UnicodeError) as error:
            raise BadTemplate(f"{file}, line {getattr(error, 'lineno', '?')}: {error}") from None
        return {name: macro for name, macro in vars(module).items() if isinstance(macro, runtime.Macro)}


def deferred(load: Callable[[], dict[str, Macro]], name: str) -> Macro:
    """Compiling every file takes longer than most commands do, so each waits until one of its macros is called."""
    return lambda *values, **named: load()[name](*values, **named)


def guarded(name: str, own: Macro, stock: Macro) -> Macro:
    """A slip in the GM's wording must not cost a player the reply."""

    def render(*values: object, **named: object) -> Markup:
        try:
            return Markup(own(*values, **named))
        except Exception as error:
            log.warning("Your template %s failed, so the stock one was used: %s", name, error)
            return Markup(stock(*values, **named))

    return render
