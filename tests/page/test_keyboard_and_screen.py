"""The command line, the keyboard, the themes and small screens."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

LIGHT, DARK = "rgb(241, 240, 236)", "rgb(17, 19, 25)"
SPILLING = """() => [...document.querySelectorAll("html, main, .top, .panel > *")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => `${box.parentElement?.id} ${box.tagName}.${box.className}`)"""


def test_a_line_is_completed_applies_to_the_ticked_and_is_recalled(gm):
    gm.sample()
    keys = gm.tab.keyboard
    keys.press("/")
    keys.type("stu")
    expect(gm.tab.get_by_role("listbox").get_by_role("option").first).to_contain_text("/vb stun")
    keys.press("Tab")
    expect(gm.line).to_have_value("stun ")
    keys.type("3r")
    keys.press("Enter")
    expect(gm.conditions("Guard")).to_have_text(["Stunned"])
    gm.say("/vb clear guard")
    expect(gm.conditions("Guard")).to_have_count(0)

    gm.tab.reload()
    for key, line in (("ArrowUp", "clear guard"), ("ArrowUp", "stun 3r"), ("ArrowDown", "clear guard")):
        gm.line.press(key)
        expect(gm.line).to_have_value(line)


def test_a_refused_line_comes_back_with_lines_that_would_work(gm):
    gm.sample()
    gm.say("stun guard 3")
    expect(gm.line).to_have_value("stun guard 3")
    gm.click("/vb stun guard 3r")
    gm.tab.keyboard.press("Enter")
    expect(gm.card("Guard")).to_contain_text("3 rounds")
    expect(gm.reply).to_be_empty()


def test_a_fight_needs_no_pointer(gm):
    keys = gm.tab.keyboard

    def press_button(name):
        wanted = gm.tab.get_by_role("button", name=name)
        expect(wanted).to_be_visible()
        for _ in range(80):
            if wanted.evaluate("button => button === document.activeElement"):
                break
            keys.press("Tab")
        expect(wanted).to_be_focused()
        keys.press("Enter")

    press_button("Dark Matter Start")
    expect(gm.tab.get_by_role("button", name="Resolve hit")).to_be_focused()
    keys.press("Enter")
    expect(gm.conditions("Guard").first).to_be_visible()
    press_button("Undo entry 2")
    expect(gm.conditions("Guard")).to_have_count(0)
    expect(gm.tab.get_by_role("button", name="Redo entry 2")).to_be_focused()


def test_the_theme_follows_the_device_until_it_is_switched(gm):
    body = gm.tab.locator("body")
    expect(body).to_have_css("background-color", LIGHT)
    gm.tab.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", DARK)
    gm.click("Switch between light and dark")
    gm.tab.reload()
    expect(body).to_have_css("background-color", LIGHT)


def test_nothing_spills_sideways_on_a_tablet_or_a_phone(gm):
    gm.sample("Shadows Angelus")
    gm.say(f"rename ogre to {'W' * 60}")
    expect(gm.names.last).to_contain_text("WWW")
    gm.click("Next Segment")
    gm.click("Resolve hit")
    expect(gm.entries).to_have_count(4)
    for width, height in ((1366, 1024), (1024, 768), (768, 1024), (390, 844)):
        gm.tab.set_viewport_size({"width": width, "height": height})
        assert gm.tab.evaluate(SPILLING) == [], width
