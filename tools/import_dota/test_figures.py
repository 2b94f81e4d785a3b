"""Tests of how figures are completed, patched and compiled. They need neither package."""

import unittest

from .figures import Figure
from .formula import Scope
from .patches import change_figure, change_talent
from .vocabulary import MappingError


def compiled(source, **figures):
    return Scope(own=figures, siblings={"other": figures}).compile(source).text


class Formulas(unittest.TestCase):
    def test_a_figure_grows_by_whole_intervals(self):
        self.assertEqual(compiled("x", x=Figure([2], 0.5)), "2 0.5 level * +")
        self.assertEqual(compiled("x", x=Figure([1], 0.8, 6)), "1 0.8 level 6 // * +")

    def test_each_notation_of_an_upgrade(self):
        for change, gain in (("+5", "5"), ("5", "5"), ("-20%", "-2"), ("x3", "20"), ("=4", "-6")):
            figure = Figure([10], upgrades={"shard": change})
            self.assertEqual(compiled("x", x=figure), f"10 shard {gain} * +")
            self.assertEqual(compiled("plain(x)", x=figure), "10")

    def test_all_of_a_figure_is_0_while_its_ability_is_not_learned(self):
        figure = Figure([1, 2], 3, upgrades={"scepter": "+4"})
        self.assertEqual(compiled("other.x", x=figure), "1|2@0 3@0 level * + scepter 4@0 * +")


class Patches(unittest.TestCase):
    def test_a_change_sets_the_part_that_it_names(self):
        figures = {"cd": Figure([45], -0.75)}
        change = {"key": "AbilityCooldown", "field": "hero_levelup", "from": -0.75, "to": -0.5}
        change_figure(figures, change)
        self.assertEqual(figures, {"cd": Figure([45], -0.5)})

    def test_a_change_that_the_data_already_has_is_refused(self):
        with self.assertRaisesRegex(MappingError, "the data has"):
            change_figure({"damage": Figure([32])}, {"key": "damage", "from": 35, "to": 32})

    def test_a_talent_changes_its_number_and_keeps_its_id(self):
        talents = [("regen_4", "+4 Regen for 40s")]
        change_talent(talents, {"talent": "regen_4", "position": 1, "from": 4, "to": 4.5})
        self.assertEqual(talents, [("regen_4", "+4.5 Regen for 40s")])
