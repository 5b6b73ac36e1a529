import pytest

from tests.foundry.systems import SystemWorld, is_noted, play, pools, press

pytestmark = [pytest.mark.browser, pytest.mark.parametrize("generation", [13])]

SDC = "system.resources.sdc.value"
HP = "system.resources.hp.value"
APPLY = "[data-action='apply-damage']"
# The system adds 3 for P.S. 24, where the ruleset adds 9.
PUNCH = {"unarmedStrengthBonus": 3}


@pytest.fixture
def world():
    """Everyone has S.D.C. 12 and 8 Hit Points, so a DR of 4."""
    made = SystemWorld("rifts-megaverse", "rifts")
    made.sheet("rex", "f.riftsActor('Rex', {type: 'character', ps: 24})", owner="ann")
    made.sheet("guard", "f.riftsActor('Guard', {ps: 24})", tokens=["guard1", "guard2"])
    return made


def test_a_players_punch_lands_once_with_the_rulesets_strength_bonus(foundry):
    gm, ann = foundry.gm(), foundry.join("ann")
    is_noted(gm, "takes over S.D.C. damage and knockouts")
    play(ann, "attack", by="rex", at="guard2", rolled=4 + 3, shown=PUNCH)
    ann.shows_value("guard2", SDC, 12 - (4 + 9 - 4))

    press(gm, APPLY)
    gm.is_told("has taken this card's damage already")
    assert pools(gm, "guard2")["dc"] == 11
    gm.shows_value("guard1", SDC, 12)


def test_a_knockout_is_the_rulesets_and_not_the_systems(foundry):
    gm = foundry.gm()
    shown = {**PUNCH, "knockoutStunTriggered": True}
    play(gm, "attack", by="rex", at="guard1", weaponId="unarmed:knockoutstun", rolled=4 + 3, shown=shown)
    gm.shows_value("guard1", HP, -2)
    gm.shows_value("guard1", SDC, 0)
    # The server rolls the save, and either result is a condition.
    kinds = sorted(effect["flags"]["vttbridge"]["kind"] for effect in gm.effects("guard1"))
    assert kinds in (["stunned"], ["knocked_down", "unconscious"])


def test_a_player_character_who_rolled_with_the_punch_is_not_asked_again(foundry):
    gm = foundry.gm()
    play(gm, "attack", by="guard1", at="rex", rolled=6 + 3, shown={**PUNCH, "reactionDamageMultiplier": 0.5})
    gm.shows_value("rex", SDC, 12 - ((6 + 9) // 2 - 4))


def test_mega_damage_is_left_to_the_system(foundry):
    gm = foundry.gm()
    play(gm, "attack", by="rex", at="guard1", rolled=5, flags={"isMegaDamage": True})
    is_noted(gm, "leaves Mega-Damage")
    press(gm, APPLY)
    gm.shows_value("guard1", SDC, 7)


def test_a_card_that_an_unpaired_gm_could_not_send_is_left_to_the_system(foundry):
    paired, gm = foundry.gm(), foundry.join("cogm")
    paired.page.close()
    gm.until("!game.users.get('gm').active")
    play(foundry.join("ann"), "attack", by="rex", at="guard1", rolled=5)
    gm.is_told("not paired")
    gm.until("game.messages.some(({ flags }) => flags.vttbridge?.unsent)")
    press(gm, APPLY)
    gm.shows_value("guard1", SDC, 7)
