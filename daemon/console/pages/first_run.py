"""An empty folder: a new game, or one from another computer."""

from io import BytesIO

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from daemon.config import read_zone
from daemon.console.console import Answer
from daemon.console.pages import answer_on, console, page, typed, uploaded
from daemon.forums.settings import ENGINES, is_read_only
from daemon.games import offered
from daemon.gm.moving import unpack
from daemon.setup.boards import find_board
from daemon.setup.new_config import local_zone, setting_up, write_config
from engine.errors import Fault
from state.passwords import keep_password

pages = Blueprint("first_run", __name__)


def form(fault: Fault | None = None) -> str:
    given = {"zone": local_zone()} | {field: typed(field) for field in request.form if field != "password"}
    answer = fault and Answer(False, str(fault))
    folder = console().config.parent
    return page("first_run", given=given, games=offered(), engines=ENGINES, folder=folder, answer=answer)


@pages.post("/new")
def new_game() -> ResponseReturnValue:
    config, password = console().config, request.form.get("password", "")
    try:
        with setting_up(config):
            zone = read_zone(typed("zone") or local_zone()).key
            board = find_board(typed("url"), typed("engine"))
            paste = is_read_only(board.engine) or "paste" in request.form
            if not (typed("gm") and (paste or (typed("username") and password))):
                raise ValueError("Give your own name, and the bot's name and password unless you will paste")
            username = "" if paste else typed("username")
            write_config(config, board, username=username, gms=[typed("gm")], rules=typed("rules"), zone=zone)
    except Fault as fault:
        return form(fault), 400
    if username:
        keep_password(board.url, username, password)
    console().check()
    return redirect("/setup", 303)


@pages.post("/open")
def open_campaign() -> ResponseReturnValue:
    try:
        with setting_up(console().config):
            unpack(BytesIO(uploaded().content), console().config, console().now)
    except Fault as fault:
        return form(fault), 400
    console().check()
    return answer_on("setup.show", Answer(True, "The campaign is here. If the bot logs in, give its password below."))
