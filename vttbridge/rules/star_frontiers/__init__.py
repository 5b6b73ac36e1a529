"""Star Frontiers: house rules for concussion damage through armor."""

from vttbridge.rules.star_frontiers.ruleset import StarFrontiers

__all__ = ["RULESET"]

RULESET = StarFrontiers()
