"""The attack form and its two charts."""

import pytest
from playwright.sync_api import expect

from tests.page.gm_page import fill

pytestmark = pytest.mark.browser


def test_the_chances_follow_the_form_the_dice_and_the_table(gm):
    gm.sample("Dark Matter")
    # Every face of Mara's 1d6 forces the guard's save of 22.
    expect(gm.chance("unconscious")).to_have_text("78%")
    expect(gm.chance("stunned")).to_have_text("22%")
    gm.other_client().do("options", options={"strictly_under": True})
    expect(gm.chance("stunned")).to_have_text("21%")
    gm.roll(save=5)
    expect(gm.chance("stunned")).to_have_text("100%")
    expect(gm.form).to_contain_text("No chance: unconscious")
    fill(gm.form, knockout=False)
    expect(gm.form).to_contain_text("This hit cannot cause any condition.")
    expect(gm.form).to_contain_text("No real chance of a condition, even at 10d6.")


def test_the_second_chart_shows_the_chances_at_rising_damage(gm):
    gm.sample("Dark Matter")
    # With no PS bonus the dice must pass 6: never on 1d6, and 21 times in 36 on 2d6. The save is 30.
    gm.aim("No one in particular", "Guard")
    gm.form.get_by_text("As a table").click()
    expect(gm.form.get_by_role("columnheader").nth(1)).to_have_text("Stunned")
    rows = gm.form.locator("tbody tr")
    expect(rows.nth(0).locator("> :nth-child(-n + 3)")).to_have_text(["1d6", "0%", "0%"])
    expect(rows.nth(1).locator("> :nth-child(-n + 3)")).to_have_text(["2d6", "17.5%", "40.8%"])

    lines = gm.form.locator(".plot polyline")
    heights = [point.split(",")[1] for point in lines.first.get_attribute("points").split()]
    assert [float(height) for height in heights[:2]] == pytest.approx([100, 82.5])
    dashes = [line.get_attribute("stroke-dasharray") for line in lines.all()]
    assert len(set(dashes)) == len(dashes) > 1


def test_with_several_targets_the_gm_picks_whose_odds_to_see(gm):
    gm.sample("Dark Matter")
    gm.tab.get_by_label("Target Android").check()
    gm.form.get_by_label("Show the odds for").select_option(label="Android")
    expect(gm.form).to_contain_text("This hit cannot cause any condition.")
    gm.form.get_by_label("Show the odds for").select_option(label="Guard")
    expect(gm.chance("unconscious")).to_have_text("78%")


def test_a_bad_field_is_named_and_nothing_happens(gm):
    gm.sample("Dark Matter")
    fill(gm.form, strike="1 5")
    gm.click("Resolve hit")
    expect(gm.form.get_by_role("alert")).to_contain_text("strike")
    gm.click("Tick none")
    gm.click("Resolve hit")
    expect(gm.form.get_by_role("alert")).to_have_text("Choose a target first.")
    assert gm.other_client().welcome["seq"] == 1


def test_a_double_click_is_one_hit_and_typed_dice_serve_once(gm):
    gm.sample("Dark Matter")
    gm.roll(damage=4)
    expect(gm.form.locator("summary", has_text="My own dice")).to_contain_text("1 set")
    gm.tab.get_by_role("button", name="Resolve hit").dblclick(delay=100)
    expect(gm.form.locator("[name=roll-damage]")).to_have_value("")
    gm.say("status")
    expect(gm.reply).to_contain_text("Guard")
    assert gm.other_client().welcome["seq"] == 2
