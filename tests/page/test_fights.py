"""A fight in each ruleset, played on the page. The figures are worked by hand from the rules."""

import pytest
from playwright.sync_api import expect

from tests.page.gm_page import fill

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("title", ["Dark Matter", "Shadows Angelus", "Star Frontiers"])
def test_the_first_hit_is_two_clicks_away(gm, title):
    gm.sample(title)
    gm.click("Resolve hit")
    expect(gm.entries.first).to_have_attribute("data-kind", "hit")
    gm.entries.first.get_by_text("Arithmetic").click()
    expect(gm.entries.first.locator(".step").first).to_be_visible()
    expect(gm.tab.get_by_role("heading", level=1)).to_contain_text(title)


def test_dark_matter(gm):
    gm.sample("Dark Matter")
    # PS 24 on PE 12, DC 20: (4 + 9) × 2 = 26 damage and a save of 22, which 61 fails.
    gm.aim("Mara", "Guard")
    gm.roll(damage=4, save=61)
    gm.click("Resolve hit")
    expect(gm.conditions("Guard")).to_have_text(["Unconscious", "Knocked down"])
    expect(gm.card("Guard")).to_contain_text("2 h 10 min left")
    expect(gm.pool("Guard", "dc")).to_have_text("−2 / 20")
    gm.entries.first.get_by_text("Arithmetic").click()
    expect(gm.entries.first.locator(".step", has_text="61")).to_contain_text("House rule")

    gm.click("Undo entry 2")
    expect(gm.pool("Guard", "dc")).to_have_text("20 / 20")
    expect(gm.tab.locator(".entry[data-seq='2']")).to_contain_text("Undone")
    gm.click("Redo entry 2")
    expect(gm.pool("Guard", "dc")).to_have_text("−2 / 20")

    gm.click("Next round")
    expect(gm.card("Guard")).to_contain_text("2 h 9 min 45 s left")
    gm.click("End combat")
    gm.click("Pass time")
    gm.click("+1 hour")
    expect(gm.card("Guard")).to_contain_text("1 h 9 min 45 s left")
    gm.click("Pass time")
    gm.tab.get_by_label("Time to pass").fill("1h10m")
    gm.click("Pass")
    expect(gm.conditions("Guard")).to_have_text(["Knocked down"])
    gm.click("Clear Knocked down from Guard")
    expect(gm.conditions("Guard")).to_have_count(0)


def test_a_player_character_waits_to_react_and_its_stun_shows_the_next_save(gm):
    gm.sample("Dark Matter")
    # PS 24 on PE 21, DC 45: (6 + 9) × 2 = 30 is above 27. The save is 30 + 11 − 8, and recovery 30 + 11.
    gm.aim("Mara", "Jonas")
    gm.roll(damage=6, save=33)
    gm.click("Resolve hit")
    expect(gm.questions).to_contain_text("Jonas")
    expect(gm.pool("Jonas", "dc")).to_have_text("45 / 45")
    gm.click("Take the hit")
    expect(gm.questions).to_be_hidden()
    expect(gm.pool("Jonas", "dc")).to_have_text("24 / 45")
    stun = gm.card("Jonas").locator("[data-condition=stunned]")
    for words in ("8 rounds", "41", "initiative"):
        expect(stun).to_contain_text(words, ignore_case=True)


def test_shadows_angelus(gm):
    gm.sample("Shadows Angelus")
    # 22 STUN and 6 BODY against PD 3 is 19 and 3, which is above CON 12. SPD 2 next acts in Segment 6.
    gm.aim("Mara", "Cultist 1")
    fill(gm.form, damage="6d6")
    gm.roll(damage="6 5 4, 4 2 1", knockback=12)
    gm.click("Resolve hit")
    expect(gm.pool("Cultist 1", "stun")).to_have_text("3 / 22")
    expect(gm.pool("Cultist 1", "body")).to_have_text("7 / 10")
    expect(gm.conditions("Cultist 1")).to_have_text(["Stunned"])

    gm.click("Next Segment")
    expect(gm.clock).to_have_text("Turn 2, Segment 1")
    expect(gm.pool("Cultist 1", "stun")).to_have_text("7 / 22")
    expect(gm.conditions("Cultist 1")).to_have_text(["Stunned"])
    gm.click("Next Turn")
    expect(gm.conditions("Cultist 1")).to_have_count(0)


def test_a_cards_button_follows_up_on_the_hit(gm):
    gm.sample("Shadows Angelus")
    # 6 BODY rolled less 2 on the knockback dice is 4 hexes.
    gm.aim("Mara", "Cultist 1")
    fill(gm.form, damage="6d6")
    gm.roll(damage="2 2 2 2 2 2", knockback=2)
    gm.click("Resolve hit")
    gm.click("Into a wall: 4d6")
    expect(gm.entries).to_have_count(3)
    expect(gm.entries.first).to_have_attribute("data-kind", "hit")
    expect(gm.entries.first).to_contain_text("Cultist 1")


def test_star_frontiers(gm):
    gm.sample("Star Frontiers")
    # 15 on armor 30 is 2 concussion. STA 45 and DEX 45 stay up on 35 and clear-headed on 33.
    gm.aim("Bill", "Pirate")
    fill(gm.form, damage=15, location="leg")
    expect(gm.chance("knocked_down")).to_have_text("65%")
    expect(gm.chance("dazed")).to_have_text("67%")
    gm.roll(knockdown=35, daze=34, daze_turns=2, daze_shift=3)
    gm.click("Resolve hit")
    expect(gm.pool("Pirate", "sta")).to_have_text("43 / 45")
    expect(gm.conditions("Pirate")).to_have_text(["Dazed"])

    gm.click("Next turn")
    expect(gm.card("Pirate")).to_contain_text("1 turn")
    gm.click("Next turn")
    expect(gm.conditions("Pirate")).to_have_count(0)


def test_an_explosion_on_several_targets_is_one_entry(gm):
    gm.sample("Star Frontiers")
    gm.click("Tick none")
    for name in ("Pirate", "Sathar"):
        gm.tab.get_by_label(f"Target {name}").check()
    fill(gm.form, damage=12, kind="Explosion", location="")
    gm.click("Resolve hit")
    expect(gm.pool("Pirate", "sta")).to_have_text("43 / 45")
    expect(gm.pool("Sathar", "sta")).to_have_text("28 / 40")
    expect(gm.entries).to_have_count(2)


def test_a_hit_under_review_shows_its_outcome_before_it_lands(gm):
    gm.sample("Dark Matter")
    gm.other_client().do("options", options={"review": "all"})
    gm.roll(damage=4, save=61)
    gm.click("Resolve hit")
    expect(gm.questions).to_contain_text("2 h 10 min")
    expect(gm.pool("Guard", "dc")).to_have_text("20 / 20")
    gm.questions.get_by_role("button", name="Apply").click()
    expect(gm.pool("Guard", "dc")).to_have_text("−2 / 20")


def test_a_question_takes_a_typed_roll_and_says_when_it_cannot_be(gm):
    gm.sample("Star Frontiers")
    gm.other_client().do("options", options={"players_roll": True})
    gm.aim("Pirate", "Bill")
    fill(gm.form, damage=10, location="leg")
    gm.roll(daze=1)
    gm.click("Resolve hit")
    gm.questions.get_by_label("Your answer").fill("101")
    gm.click("Answer")
    expect(gm.questions.get_by_role("alert")).to_contain_text("101")
    gm.questions.get_by_label("Your answer").fill("99")
    gm.click("Answer")
    expect(gm.conditions("Bill")).to_have_text(["Knocked down"])
