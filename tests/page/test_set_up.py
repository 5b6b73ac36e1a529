"""Combatants, options and imports."""

import pytest
from playwright.sync_api import expect

from tests.page.gm_page import fill

pytestmark = pytest.mark.browser

ROSTER = "Name;PS;PE;DC;Count\nGuard;14;12;20;2\nZoë;17;21;45;\n"
DRAG = """([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
}"""


def stats_of(gm, name):
    return next(each["stats"] for each in gm.other_client().combatants().values() if each["name"] == name)


def drop(gm, name, text):
    dragged = {"dataTransfer": gm.tab.evaluate_handle(DRAG, [name, text])}
    gm.tab.dispatch_event("body", "dragover", dragged)
    expect(gm.tab.get_by_text("Drop to import characters")).to_be_visible()
    gm.tab.dispatch_event("#drop", "drop", dragged)
    expect(gm.tab.get_by_text("Drop to import characters")).to_be_hidden()


def test_a_dropped_roster_is_imported(gm):
    drop(gm, "roster.csv", ROSTER)
    expect(gm.names).to_have_text(["Guard 1", "Guard 2", "Zoë"])
    expect(gm.pool("Zoë", "dc")).to_have_text("45 / 45")


def test_a_bad_file_is_named_and_can_be_picked_again_once_mended(gm, tmp_path):
    roster = tmp_path / "crew.csv"

    def pick(text):
        roster.write_text(text, encoding="utf-8-sig")
        with gm.tab.expect_file_chooser() as chooser:
            gm.click("Import a file")
        chooser.value.set_files(roster)

    gm.tab.get_by_label("Rules").select_option(label="Star Frontiers")
    expect(gm.tab.get_by_role("heading", level=1)).to_contain_text("Star Frontiers")
    pick("name,sta,dex,rs\nBill,lots,45,50\n")
    expect(gm.reply).to_contain_text("crew.csv")
    expect(gm.reply).to_contain_text("lots")
    expect(gm.names).to_have_count(0)
    pick("name,sta,dex,rs\nBill,55,45,50\n")
    expect(gm.pool("Bill", "sta")).to_have_text("55 / 55")


@pytest.mark.parametrize("megabytes", [12, 40])
def test_a_huge_file_is_refused_by_name_and_the_page_goes_on(gm, tmp_path, megabytes):
    film = tmp_path / "holiday.mp4"
    film.write_bytes(bytes(megabytes * 1_000_000))
    gm.tab.locator("#start input[type=file]").set_input_files(film)
    expect(gm.reply).to_contain_text("holiday.mp4")
    expect(gm.tab.get_by_text("Live", exact=True)).to_be_visible()
    gm.tab.wait_for_timeout(500)  # time for a reconnect to wipe the message, if it wrongly did
    expect(gm.reply).to_contain_text("too large")
    gm.sample()


def test_a_combatant_is_added_changed_and_removed(gm):
    gm.click("Add a combatant")
    fill(gm.dialog, name="Vex", pc=True, ps=" 24 ", pe=12, kind="Android", auto_knockout="18-20")
    gm.dialog.get_by_role("button", name="Add", exact=True).click()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("dc", ignore_case=True)
    fill(gm.dialog, dc=30)
    gm.tab.keyboard.press("Enter")
    expect(gm.card("Vex")).to_contain_text("PC")
    stats = {"ps": 24, "pe": 12, "dc": 30, "kind": "android", "auto_knockout": [18, 19, 20]}
    assert stats_of(gm, "Vex") == stats

    gm.click("Edit Vex")
    gm.other_client().chat("/vb set vex pe 19")
    fill(gm.dialog, name="Vex II", auto_knockout="")
    gm.dialog.locator("[name=dc]").last.fill("−3")
    gm.click("Save")
    expect(gm.pool("Vex II", "dc")).to_have_text("−3 / 30")
    assert stats_of(gm, "Vex II") == {"ps": 24, "pe": 19, "dc": 30, "kind": "android"}

    gm.click("Edit Vex II")
    gm.click("Remove")
    expect(gm.tab.get_by_text("Nobody is at this table yet")).to_be_visible()


def test_layers_are_edited_as_rows(gm):
    gm.sample("Shadows Angelus")
    gm.click("Edit Ogre")
    gm.click("Add to Defenses")
    fill(gm.dialog.locator(".record").nth(1), name="Ward", pd=5, source="Magic field")
    gm.dialog.get_by_role("button", name="Remove from Defenses").first.click()
    gm.click("Save")
    expect(gm.dialog).to_have_count(0)
    (layer,) = stats_of(gm, "Ogre")["defenses"]
    assert (layer["name"], layer["pd"], layer["source"]) == ("Ward", 5, "magic_field")


def test_armor_is_one_number_or_one_for_each_location(gm):
    gm.sample("Star Frontiers")
    gm.click("Edit Pirate")
    expect(gm.dialog.get_by_label("Armor")).to_have_value("30")
    fill(gm.dialog, armor="head: 10 chest 30; leg=5")
    gm.click("Save")
    expect(gm.dialog).to_have_count(0)
    assert stats_of(gm, "Pirate")["armor"] == {"head": 10, "chest": 30, "leg": 5}


def test_options_are_set_and_set_back(gm):
    for knockdown, scale in ((False, 3), (True, 1)):
        gm.click("Options")
        expect(gm.dialog.get_by_label("Knockdown", exact=True)).to_be_checked(checked=not knockdown)
        fill(gm.dialog, knockdown=knockdown, knockdown_scale=scale)
        gm.click("Save")
        expect(gm.dialog).to_have_count(0)
        options = gm.other_client().welcome["options"]
        assert (options["knockdown"], options["knockdown_scale"]) == (knockdown, scale)


def test_the_sample_is_cleared_away_for_another(gm):
    gm.sample("Dark Matter")
    gm.click("Tick all")
    gm.click("Remove the ticked")
    gm.sample("Star Frontiers")
    expect(gm.names).to_have_text(["Bill", "Yalua", "Pirate", "Sathar", "Trooper"])
    expect(gm.form.get_by_label("Location")).to_have_value("chest")
