from vttbridge import rules

HP = rules.Number("hp", "HP", "Full hit points.", required=True, main=True, min=1)
GRIT = rules.Number("grit", "Grit", "Added to the save against a stun.", default=0)
DAMAGE = rules.Damage("damage", "Damage", "A number or dice.", required=True, main=True)
STUN_ROUNDS = rules.Number("stun_rounds", "Stun length", "Rounds that a stun lasts.", default=2, min=1)
DAMAGE_ROLL = rules.Roll("damage", "Damage", by="attacker", shared=True)
SAVE = rules.Roll("save", "Save against stun", "1d100", save=True)


class Brawl(rules.Ruleset):
    name = "brawl"
    title = "Tavern Brawl"
    round_seconds = 10

    stats = rules.Fields(HP, GRIT)
    attack = rules.Fields(DAMAGE)
    own_options = rules.Fields(STUN_ROUNDS)
    pools = (rules.Pool("hp", "HP", lambda stats: stats[HP]),)
    rolls = (DAMAGE_ROLL, SAVE)

    def hit(self, scene, attack, attacker):
        dice = rules.parse_dice(attack[DAMAGE])
        damage = max(0, dice.result(scene.roll(DAMAGE_ROLL, dice)))
        scene.target.pools["hp"] -= damage
        scene.step("Damage", f"{damage} comes off HP.", rules.BASE_GAME, open=True)

        needed = 100 - 10 * damage + scene.target.stats[GRIT]
        save = scene.save(SAVE, needed)
        scene.step("Save", f"Rolled {save.rolled} against {needed}.", rules.PAGE, open=True)
        if not save.passed:
            scene.give(rules.STUNNED, scene.options[STUN_ROUNDS] * self.round_seconds, "A hard knock")


RULESET = Brawl()
