"""Limits, set well above real play. docs/limits.md lists them."""

NUMBER = 1_000_000  # the size of any stat, pool or damage
NAME_LENGTH = 200  # names, keys, ids and text fields
LIST_LENGTH = 200  # items in one stat or attack field
DICE = 200  # in one expression
DIE_SIDES = 1_000
GIVEN_ROLLS = 1_000  # values given for one roll
TARGETS = 100  # of one hit
COMBATANTS = 2_000  # at one table
QUESTIONS = 500  # waiting at one table
SECONDS = 100 * 366 * 86_400  # one duration or one step of the clock
TIME_EVENTS = 20_000  # rule events for one combatant in one step of the clock
ODDS_BRANCHES = 30_000  # outcomes tried for one odds request
UNDO_REACH = 5_000  # entries
COMBATS = 20  # remembered by the clock
