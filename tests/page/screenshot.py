"""Takes docs/gm-page.png again, from a real server: `python -m tests.page.screenshot`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.page.gm_page import GmPage, fill
from tests.support.browser import built, chromium
from tests.support.server import Server

PICTURE = Path(__file__).parents[2] / "docs" / "gm-page.png"


def play(gm):
    gm.sample("Dark Matter")
    gm.click("Next round")
    gm.aim("Bruiser", "Jonas")
    fill(gm.form, strike=16)
    gm.click("Resolve hit")
    expect(gm.questions).to_be_visible()

    gm.aim("Mara", "Guard")
    gm.roll(damage=1, save=17)
    gm.click("Resolve hit")
    expect(gm.conditions("Guard")).to_have_text(["Stunned"])
    gm.form.get_by_text("My own dice").click()
    gm.entries.first.get_by_text("Arithmetic").click()

    gm.aim("Mara", "Android")
    fill(gm.form, damage="4d6", weapon="Blunt", strike="")
    gm.form.locator("[name=damage]").focus()
    gm.tab.mouse.move(0, 0)
    expect(gm.form.locator("[aria-busy=true]")).to_have_count(0)


if __name__ == "__main__":
    built("page")
    with TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        tab = browser.new_page(viewport={"width": 1440, "height": 900})
        play(GmPage(tab, server, "friday").open())
        tab.screenshot(path=PICTURE)
