"""The comparison of fields with prose, on a made-up stat block."""

import unittest

from . import audit, overrides
from .overrides import Override, Overrides
from .source import Json


def newt(hp: int = 9, bonus: int = 4, dice: str = "1d6+2", bites: Json | None = None) -> Json:
    bite = {
        "name": "Bite",
        "desc": "Melee Weapon Attack: +4 to hit, one target. Hit: 5 (1d6 + 2) piercing damage.",
        "attack_bonus": bonus,
        "damage": [{"damage_dice": dice, "damage_type": {"index": "piercing"}}],
    }
    multiattack = {
        "name": "Multiattack",
        "desc": "The newt makes two bite attacks.",
        "actions": [{"action_name": "Bite", "count": 2} | (bites or {})],
    }
    figures = {"index": "newt", "hit_points": hp, "hit_dice": "2d8", "constitution": 10}
    return figures | {"actions": [multiattack, bite]}


class Audit(unittest.TestCase):
    def test_each_difference_is_found_in_its_part(self) -> None:
        for block, parts in [
            (newt(), set()),
            (newt(hp=10), {"Hit Points"}),
            (newt(bonus=5), {"Bite"}),
            (newt(dice="1d6"), {"Bite"}),
            (newt(bites={"count": 3}), {"Multiattack"}),
            (newt(bites={"count": "1d4"}), {"Multiattack"}),
            (newt(bites={"action_name": "Bites"}), {"Multiattack"}),
        ]:
            self.assertEqual({part for part, _ in audit.differences(block)}, parts, block)

    def test_an_override_explains_a_difference_and_must_have_one(self) -> None:
        explained = Overrides([Override(["newt"], "Bite", "A misprint.")], [])
        self.assertEqual(len(audit.faults([newt(bonus=5)], Overrides([], []))), 1)
        self.assertEqual(audit.faults([newt(bonus=5)], explained), [])
        self.assertEqual(audit.faults([newt()], explained), ["newt, Bite: nothing to override"])

    def test_every_override_gives_its_reason(self) -> None:
        self.assertEqual([entry for entry in overrides.load().entries if not entry.reason], [])
