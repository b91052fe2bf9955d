"""A real browser."""

import os
import shutil

import pytest

OVERFLOWING = """() => [...document.querySelectorAll("body *")].filter(element => {
    const box = element.getBoundingClientRect()
    const frame = element.parentElement.closest(".card, body").getBoundingClientRect()
    return box.width && (box.left < frame.left - 1 || box.right > frame.right + 1)
}).map(element => element.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # most tests need none

    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
