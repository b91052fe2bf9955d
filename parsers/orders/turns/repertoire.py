"""The actions that a fighter can take. The reader knows only their kinds, so a game's own need no refit."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.orders import ANY_ENEMY, Scope
from engine.turns.orders import KINDS, Action
from parsers.orders.tokens import Token, phrase_of
from parsers.orders.vocabulary import vocabulary

MOST_ACTIONS = 50
BLOWS = ("attack", "punch", "kick")
POWERS = ("cast", "special", "use")
UNAIMED = ("defend", "flee", "yield", "end")
ACTING = ("verb", "loose", "skill", "item", "limb")  # the kinds of word that name an action
_ROLES = {"skill": "cast", "item": "use", "shoot": "attack", "slash": "attack", "heal": "cast"}


class Repertoire:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.kinds: dict[str, str] = scope.actions or {kind: kind for kind in KINDS}
        self.own = tuple(  # a "special" that takes no skill is the game's own too
            verb for verb, kind in self.kinds.items() if verb not in KINDS or (verb in POWERS and kind not in POWERS)
        )

    def as_prose_names_them(self) -> Scope:
        """A game's own action is spoken of as a skill is: "uses Haymaker on Bear", "haymakers him".

        If its name is a verb that the reader knows, such as "trip", that verb now means the action's kind.
        """
        scope, known = self.scope, vocabulary("turns").meaning
        own_words = {word: verb for word, verb in scope.words.items() if verb in self.own}
        spellings = own_words | {verb: verb for verb in self.own}
        verbs = {word: self.kinds[verb] for word, verb in spellings.items() if known(*phrase_of(word)).lemma}
        return replace(
            scope,
            skills=scope.skills + self.own,
            aliases=scope.aliases | own_words,
            words={word: verb for word, verb in scope.words.items() if word not in own_words} | verbs,
        )

    def verb_for(self, kind: str) -> str | None:
        """Where a game has no kick, a kick is its first kind of blow."""
        likes = [kind, *(BLOWS if kind in BLOWS else ())]
        alike = (
            verb for like in likes for verb in sorted(self.kinds, key=self.own.__contains__) if self.kinds[verb] == like
        )
        return next(alike, None)

    def means(self, verb: str) -> tuple[str, ...]:
        """What the action may be done with."""
        scope = self.scope
        owned = {"attack": scope.weapons, "cast": scope.skills, "special": scope.specials, "use": scope.items}
        return owned.get(self.kinds[verb], ())

    def side(self, verb: str, using: Iterable[str | None] = ()) -> tuple[str, ...]:
        """Whom the action may be aimed at."""
        scope, kind, names = self.scope, self.kinds[verb], {verb, *using}
        if not names.isdisjoint(scope.healing):
            return (*scope.allies, scope.me)
        if kind in UNAIMED:
            return ()
        return scope.allies if kind in ("drag", "protect") else scope.enemies

    def needs_a_target(self, verb: str, using: Iterable[str | None] = ()) -> bool:
        return self.kinds[verb] not in (*UNAIMED, "use") and {verb, *using}.isdisjoint(self.scope.untargeted)

    def allows(self, action: Action) -> bool:
        verb, using, kind = action.verb, action.using, self.kinds[action.verb]
        side = self.side(verb, [using]) + ((*self.scope.allies, self.scope.me) if kind == "use" else ())
        standing = self.scope.last_target == ANY_ENEMY  # such orders may leave the target open
        targets = {action.target, *action.others} - {None}
        return (
            (using in self.means(verb) if using else verb in self.own or verb not in POWERS)
            and (targets <= {*side} if targets else standing or not self.needs_a_target(verb, [using]))
            and (not action.others or kind in POWERS)
            and (not action.range or kind == "attack")
        )


def role_of(token: Token) -> str:
    """The one that the vocabulary suggests."""
    if token.kind not in ACTING:
        return ""
    return _ROLES.get(token.kind) or _ROLES.get(token.sense, token.sense)
