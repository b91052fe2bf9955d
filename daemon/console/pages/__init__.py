"""One module for each page, and here what they all use."""

from contextlib import suppress
from pathlib import PureWindowsPath

from flask import current_app, redirect, request, url_for
from werkzeug import Response

from daemon.bot import Bot
from daemon.console.console import Answer, Console, Upload
from daemon.forums.paste import slips
from engine.errors import Fault
from parsers.files import LARGEST_FILE
from templates.console import render


def console() -> Console:
    shared: Console = current_app.config["CONSOLE"]
    return shared


def page(template: str, **values: object) -> str:
    """There is no bot before set-up, or while one of its files is faulty."""
    bot: Bot | None = None
    with suppress(Fault, OSError):
        bot = console().bot
    common = {
        "set_up": console().config.exists(),
        "settings": bot and bot.config.game,
        "wording": bot and bot.wording,
        "link": bot and bot.forum.link,
        "to_paste": slips(bot.paste_folder) if bot and bot.config.forum.paste else None,
        "here": request.blueprint,
        "now": console().now,
        "answer": console().answers.get(request.args.get("answer", "")),
        "largest_file": LARGEST_FILE,
    }
    return render(template, common | values)


def answer_on(endpoint: str, answer: Answer, file: str | None = None) -> Response:
    """By a redirect, so that reloading the page does nothing twice."""
    return redirect(url_for(endpoint, answer=console().remember(answer), file=file), 303)


def typed(field: str) -> str:
    return request.form.get(field, "").replace("\r\n", "\n").strip()


def uploaded() -> Upload:
    if not (file := request.files.get("file")) or not file.filename:
        raise Fault("Choose a file first.")
    return Upload(PureWindowsPath(file.filename).name, file.read())
