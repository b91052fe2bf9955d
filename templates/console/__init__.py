"""The GM's pages, in the home page's style."""

from collections.abc import Mapping
from datetime import timedelta
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from templates import site

HERE = Path(__file__).parent


def stylesheet() -> str:
    return site.stylesheet() + (HERE / "style.css").read_text("utf-8")


def script() -> str:
    return (HERE / "script.js").read_text("utf-8")


def roughly(length: timedelta) -> str:
    for unit, word in ((timedelta(days=1), "day"), (timedelta(hours=1), "hour"), (timedelta(minutes=1), "minute")):
        if count := abs(length) // unit:
            return f"{count} {word}{'s' * (count > 1)}"
    return "less than a minute"


@cache
def environment() -> Environment:
    jinja = site.environment()
    jinja.loader = FileSystemLoader([HERE, site.HERE])
    jinja.globals["stylesheet"] = stylesheet
    jinja.filters |= {"sections": site.sections, "roughly": roughly}
    return jinja


def render(page: str, values: Mapping[str, object]) -> str:
    return environment().get_template(f"{page}.jinja").render(values)
