"""One game's combatants, clock, waiting questions and history. Not part of the public Python surface."""
