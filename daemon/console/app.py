"""The pages, as one Flask application."""

from flask import Flask, Response, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from daemon.console.console import Console
from daemon.console.guard import guard
from daemon.console.pages import commands, first_run, page, paste, rules, running, setup, sheets, today
from engine.errors import Fault, cause
from parsers.files import LARGEST_FILE
from templates.console import script, stylesheet

LARGEST_REQUEST = LARGEST_FILE + 10_000  # with the form around the file
REFUSALS = {
    404: "There is no such page.",
    405: "That page cannot be opened again by itself.",
    413: f"That file is larger than {LARGEST_FILE // 1_000_000} MB.",
    500: "nightgm met a fault of its own. The terminal that started it has the details.",
}


def create_app(console: Console, key: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(CONSOLE=console, MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST)
    guard(app, key)
    for module in (first_run, today, commands, paste, rules, sheets, setup, running):
        app.register_blueprint(module.pages)
    app.add_url_rule("/style.css", "style", lambda: Response(stylesheet(), mimetype="text/css"))
    app.add_url_rule("/script.js", "script", lambda: Response(script(), mimetype="text/javascript"))

    @app.before_request
    def begin_with_set_up() -> ResponseReturnValue | None:
        if console.config.exists() or request.blueprint in (None, first_run.pages.name):
            return None
        return first_run.form() if request.path == "/" else redirect("/", 303)

    @app.errorhandler(Fault)
    @app.errorhandler(OSError)
    def show_fault(error: Exception) -> ResponseReturnValue:
        return page("fault", title="Something needs mending", fault=cause(error), mendable=True), 409

    @app.errorhandler(HTTPException)
    def show_refusal(error: HTTPException) -> ResponseReturnValue:
        fault = REFUSALS.get(error.code or 500, error.description)
        return page("fault", title="That did not work", fault=fault, mendable=False), error.code or 500

    return app
