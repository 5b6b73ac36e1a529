"""A Dark Matter fight whose figures are worked out by hand."""

MARA = {"key": "mara", "name": "Mara", "stats": {"ps": 24, "pe": 20, "dc": 40}}
GUARD = {"key": "guard", "name": "Guard", "stats": {"ps": 14, "pe": 12, "dc": 20}}


def knockout(save):
    """(4 + 9) × 2 = 26 damage against a save of 22: a 22 stuns for 150 s, and a 61 is 130 minutes out."""
    return {
        "targets": ["guard"],
        "attacker": "mara",
        "attack": {"damage": "1d6", "knockout": True},
        "dice": {"guard": {"damage": 4, "save": save}},
    }


def seated(server, table="friday", **hello):
    """A client at a table with Mara and the Guard, whose `seq` is 2."""
    client = server.connect(table, **hello)
    client.do("combatant", **MARA)
    client.do("combatant", **GUARD)
    return client


def conditions(combatant):
    return {each["kind"]: each["seconds_left"] for each in combatant["conditions"]}
