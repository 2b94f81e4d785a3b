"""The readers, on sentences of each shape that stat blocks use."""

import unittest

from . import prose
from .prose import Damage, Save

HALF = "on a failed save, or half as much damage on a successful one"


def attack(hit: str, target: str = "one target") -> prose.Attack:
    read = prose.attack(f"Melee Weapon Attack: +5 to hit, reach 5 ft., {target}. Hit: {hit}")
    assert read is not None
    return read


def written(damage: tuple[Damage, ...]) -> list[str]:
    return [str(term) for term in damage]


class Attacks(unittest.TestCase):
    def test_every_term_keeps_its_type(self) -> None:
        read = attack("1 piercing damage plus 6 (2d6 - 1) cold or fire damage (imp's choice).")
        self.assertEqual(written(read.damage), ["1 piercing", "2d6-1 cold"])
        self.assertEqual((read.to_hit, read.on_hit, read.effects), (5, None, ()))

    def test_further_damage_goes_with_either_grip(self) -> None:
        read = attack(
            "4 (1d8) slashing damage, or 5 (1d10) slashing damage if used with two hands, "
            "plus 3 (1d6) acid damage."
        )
        self.assertEqual(written(read.damage), ["1d8 slashing", "1d6 acid"])
        self.assertEqual(written(read.two_handed), ["1d10 slashing", "1d6 acid"])

    def test_a_venom_is_not_part_of_the_hit(self) -> None:
        read = attack(
            "2 (1d4) piercing damage, and the target must make a DC 13 Constitution saving throw, "
            f"taking 7 (2d6) poison damage {HALF}."
        )
        self.assertEqual(written(read.damage), ["1d4 piercing"])
        self.assertEqual(read.on_hit, Save("con", 13, (Damage("2d6", "poison"),), True, False))

    def test_a_save_may_avoid_all_of_a_venom(self) -> None:
        read = attack(
            "1 piercing damage, and the target must succeed on a DC 9 Constitution saving throw "
            "or take 2 (1d4) poison damage and become poisoned for 1 minute."
        )
        self.assertEqual(read.on_hit, Save("con", 9, (Damage("1d4", "poison"),), False, False))
        self.assertEqual(read.effects, ("poisoned",))

    def test_later_damage_is_only_named(self) -> None:
        read = attack("3 (1d6) fire damage. It takes 2 (1d4) fire damage at the end of each turn.")
        self.assertEqual(written(read.damage), ["1d6 fire"])
        self.assertEqual(read.effects, ("ongoing damage",))

    def test_a_target_may_have_to_be_helpless(self) -> None:
        self.assertTrue(attack("1 slashing damage.", "one prone creature").needs_helpless_target)
        self.assertFalse(attack("1 slashing damage.", "one Large creature").needs_helpless_target)

    def test_an_unknown_effect_is_not_dropped_in_silence(self) -> None:
        with self.assertRaises(prose.Unreadable):
            attack("1 slashing damage, and the target turns into a newt.")


class Saves(unittest.TestCase):
    def test_an_action_is_magical_if_it_says_so(self) -> None:
        tail = f"must make a DC 17 Dexterity saving throw, taking 9 (2d8) fire damage {HALF}."
        for opening, magical in [("It exhales. Each", False), ("It casts a magical bolt. A", True)]:
            want = Save("dex", 17, (Damage("2d8", "fire"),), True, magical)
            self.assertEqual(prose.save(f"{opening} creature {tail}"), (want, ()))

    def test_half_may_be_granted_sentences_later(self) -> None:
        read = prose.save(
            "A foe must make a DC 13 Strength saving throw. On a failure, a target takes 4 (1d8) "
            "cold damage and is knocked prone. Otherwise the target takes half the cold damage."
        )
        self.assertEqual(read, (Save("str", 13, (Damage("1d8", "cold"),), True, False), ("prone",)))

    def test_what_needs_a_grapple_or_does_no_damage_is_not_read(self) -> None:
        save = "must succeed on a DC 14 Constitution saving throw or"
        self.assertIsNone(prose.save(f"A creature grappled by it {save} take 3 (1d6) acid damage."))
        self.assertIsNone(prose.save(f"Each creature {save} fall asleep."))

    def test_a_choice_of_breaths_is_split(self) -> None:
        text = "It uses one of the following.\nHot Breath. It burns.\nDull Breath. It bores."
        want = {"Hot Breath": "It burns.", "Dull Breath": "It bores."}
        self.assertEqual(prose.choices("Breaths", text), want)


class Multiattacks(unittest.TestCase):
    def test_the_number_of_attacks(self) -> None:
        for text, want in [
            ("It makes three attacks: one with its bite and two with its claws.", 3),
            ("It makes three claw attacks and one bite attack.", 4),
            ("It makes two axe attacks. If it has a knife, it can also make a knife attack.", 3),
            ("It can glare and makes one attack with its fist.", 1),
            ("It makes 1d4 attacks.", None),
        ]:
            self.assertEqual(prose.attacks_a_turn(text), want, text)

    def test_the_number_with_each_weapon(self) -> None:
        text = "It makes one bite attack and two with its claws, and can also make a tail attack."
        counts = [prose.most_with(text, name) for name in ("Bite", "Claw", "Tail", "Horns")]
        self.assertEqual(counts, [1, 2, 1, None])

    def test_a_legendary_action_names_its_attack(self) -> None:
        self.assertTrue(prose.uses_attack("It makes one attack with its hooves.", "Hooves"))
        self.assertFalse(prose.uses_attack("It makes a tail attack.", "Bite"))


class Defences(unittest.TestCase):
    def test_nonmagical(self) -> None:
        text = "piercing and slashing from nonmagical weapons that aren't adamantine"
        self.assertEqual(prose.nonmagical(text), (["piercing", "slashing"], "adamantine"))
        self.assertEqual(prose.nonmagical("cold from nonmagical attacks"), (["cold"], None))
        self.assertIsNone(prose.nonmagical("damage from spells"))

    def test_regeneration(self) -> None:
        heals = "It regains 10 hit points at the start of its turn."
        stops = "If it takes acid or fire damage, this trait doesn't function for a turn."
        self.assertEqual(prose.regeneration(heals), (10, []))
        self.assertEqual(prose.regeneration(f"{heals} {stops}"), (10, ["acid", "fire"]))

    def test_printed_averages(self) -> None:
        self.assertEqual(prose.wrong_averages("7 (1d8 + 3) and 3 (1d4 + 2)"), ["3 (1d4 + 2)"])
