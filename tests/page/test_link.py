"""Pairing, other clients, and a server that goes away."""

import pytest
from playwright.sync_api import expect

from tests.page.gm_page import GmPage, fill

pytestmark = pytest.mark.browser

GUARD = {"ps": 14, "pe": 12, "dc": 20}


def test_an_unpaired_page_asks_for_the_code_and_keeps_it_out_of_the_address_bar(unopened):
    tab, server = unopened.tab, unopened.server
    tab.goto(f"{server.url}#token=stale")
    expect(tab.get_by_role("alert")).to_contain_text("token")
    tab.get_by_label("Pairing code").fill(server.url)
    unopened.click("Pair")
    expect(tab.get_by_role("alert")).to_contain_text("not a pairing code")

    tab.get_by_label("Pairing code").fill(f" Open {server.pairing_code('friday')} ")
    unopened.click("Pair")
    expect(tab.get_by_text("Table: friday")).to_be_visible()
    assert tab.url == f"{server.url}#table=friday"
    tab.reload()
    tab.get_by_text("Table: friday").click()
    unopened.click("Unpair")
    expect(tab.get_by_role("heading", name="Pair with your server")).to_be_visible()


def test_another_table_is_opened_by_its_name(gm):
    gm.sample()
    gm.tab.get_by_title("Open another table").click()
    fill(gm.dialog, table="Zoë & co")
    gm.click("Open")
    expect(gm.tab.get_by_text("Table: Zoë & co")).to_be_visible()
    expect(gm.tab.get_by_text("Nobody is at this table yet")).to_be_visible()


def test_another_clients_hit_arrives_live_and_disturbs_nothing(gm):
    foundry = gm.other_client()
    foundry.do("combatant", key="g", name="Guard", stats=GUARD)
    fill(gm.form, damage="2d")
    gm.tab.get_by_label("Target Guard").check()

    foundry.do("hit", targets=["g"], attack={"damage": 7, "weapon": "edged"})
    expect(gm.pool("Guard", "dc")).to_have_text("13 / 20")
    expect(gm.entries.first).to_contain_text("20 → 13")
    expect(gm.tab.get_by_label("Target Guard")).to_be_focused()
    expect(gm.tab.get_by_label("Target Guard")).to_be_checked()
    expect(gm.form.locator("[name=damage]")).to_have_value("2d")

    gm.entries.first.get_by_text("Arithmetic").click()
    foundry.chat("/vb stun guard 3r")
    expect(gm.entries).to_have_count(3)
    expect(gm.entries.nth(1).locator(".step").first).to_be_visible()


def test_earlier_history_is_shown_on_request_and_stays_when_more_happens(gm):
    foundry = gm.other_client()
    foundry.do("combatant", key="g", name="Guard", stats={**GUARD, "dc": 99})
    for dc in range(1, 40):
        foundry.do("pools", key="g", pools={"dc": dc})
    expect(gm.entries.first).to_have_attribute("data-seq", "40")
    gm.click("Show earlier")
    expect(gm.entries).to_have_count(40)
    expect(gm.tab.get_by_role("button", name="Show earlier")).to_be_hidden()
    foundry.do("pools", key="g", pools={"dc": 50})
    expect(gm.entries).to_have_count(41)


def test_it_shows_a_lost_server_sends_nothing_and_catches_up(tab, server):
    gm = GmPage(tab, server, "friday").open().sample()
    fill(gm.form, strike=17)
    port = server.port
    server.kill()
    expect(tab.get_by_text("Disconnected from the server")).to_be_visible()
    gm.click("Next round")
    expect(gm.reply).to_contain_text("nothing was sent")

    # On another port, the table changes where the page cannot see it.
    server.port = 0
    server.start().connect("friday").chat("/vb stun guard 3r")
    server.port = port
    server.restart()
    expect(gm.card("Guard")).to_contain_text("3 rounds")
    expect(gm.entries).to_have_count(2)
    expect(tab.get_by_text("Disconnected from the server")).to_be_hidden()
    expect(gm.reply).to_be_empty()
    expect(gm.form.get_by_label("Strike")).to_have_value("17")


def test_names_stay_text_and_nothing_comes_from_elsewhere(unopened):
    fetched = []
    unopened.tab.on("request", lambda request: fetched.append(request.url))
    gm = unopened.open()
    name = "<img src=x onerror=alert(1)><b>Bob"
    foundry = gm.other_client()
    foundry.do("combatant", key='"]<i>', name=name, stats=GUARD, pc=True)
    foundry.do("hit", targets=['"]<i>'], attack={"damage": 3})
    gm.tab.get_by_label(f"Target {name}").check()
    gm.say("status")
    for place in (gm.names, gm.questions, gm.entries.first, gm.form, gm.reply):
        expect(place).to_contain_text(name)
    expect(gm.tab.locator("img, b, i")).to_have_count(0)
    assert {url.removeprefix(gm.server.url) for url in fetched} == {"", "page/page.css", "page/page.js"}
