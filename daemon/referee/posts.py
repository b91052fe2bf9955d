"""A post holds a form, then commands, then story, which may hold battle orders."""

from dataclasses import replace
from functools import cache

from msgspec import Struct

from daemon.referee.battle_orders import take_battle_orders
from daemon.referee.commands import run_commands
from daemon.referee.submission import Submission
from engine.errors import OrderError, Refused
from engine.play import AnyPlay
from engine.shared import proposals, registration
from engine.shared.lookup import battles_here, characters, known_names
from engine.shared.offers import owes_an_answer
from engine.shared.secrets import unveiled_by
from parsers.commands import MOST_COMMANDS, read_commands
from parsers.commands.context import Context
from parsers.forms import read_form
from parsers.forms.posted import FormRemarks, PostedForm
from parsers.text import LONGEST_POST, own_text

FORM = "form"


class FormRefused(Struct, frozen=True):
    who: str
    reasons: tuple[str, ...]
    options: tuple[str, ...]


def take_post(post: Submission, text: str) -> None:
    """Each order in it is a transaction of its own, so that one refusal does not cost the rest."""
    replies, first = post.referee.replies, len(post.referee.replies)
    try:
        with post.transaction("a post"):
            take_parts(post, text)
    except OrderError as error:
        if post.is_new("limit", error.reasons):
            post.refuse("your post", error)
    replies[first:] = dict.fromkeys(replies[first:])


def take_parts(post: Submission, text: str) -> None:
    if len(text) > LONGEST_POST:
        raise Refused(f"it is longer than {LONGEST_POST:,} characters, so it was not read")
    text = own_text(text)
    if post.origin.gm:
        post.origin = post.view.origin = replace(post.origin, unveiled=unveiled_by(post.game, text))
    newcomer = all(sheet.form_post == post.origin.post for sheet in characters(post.view))
    form = None if post.origin.gm else read_form(text, post.game.rules.labels, newcomer)
    calls, story = read_commands(form.rest if form else text, context_of(post))
    if len(calls) > MOST_COMMANDS:
        raise Refused(f"it holds more than {MOST_COMMANDS} commands, so none was run")
    if form or FORM in post.answers.read:
        take_form(post, form)
    run_commands(post, calls)
    take_battle_orders(post, story, has_business=bool(form or calls))


def context_of(post: Submission) -> Context:
    game, view = post.game, post.view

    @cache
    def known_characters() -> list[str]:
        """A player's post gets the same answer whether or not it names a hidden character."""
        return list(game.sheets) if post.origin.gm else known_names(view, "")

    @cache
    def names() -> list[str]:
        spawned = [name for battle in battles_here(view) for name in battle.spawned]
        return [*known_characters(), *spawned, *view.catalogue.names(), *proposals.names(game)]

    owned = characters(view)
    return Context(
        game.commands,
        game.rules.labels,
        names,
        view.day,
        gm=post.origin.gm,
        fighting=any(sheet.battle for sheet in owned),
        own=[sheet.name for sheet in owned],
        bot=post.referee.name,
        private=post.origin.private,
        characters=known_characters,
        asked=any(owes_an_answer(view, sheet) for sheet in owned),
    )


def take_form(post: Submission, form: PostedForm | None) -> None:
    """No form means that an edit has taken it back."""
    if not post.is_new(FORM, form and (form.fields, form.faults, form.remarks.other_names)):
        return
    try:
        with post.transaction("registration" if form else "a form taken back") as play:
            if form:
                register(play, form)
            else:
                registration.withdraw(play)
    except OrderError as error:
        post.refused = True
        who = post.origin.by.name if post.origin.by else ""
        post.referee.say(post.origin.reply_to, FormRefused(who, error.reasons, error.options))


def register(play: AnyPlay, form: PostedForm) -> None:
    registration.register(play, form.checked())
    if play.notices and form.remarks != FormRemarks():  # an approved sheet, posted again, gets no answer
        play.say(form.remarks)
