"""Tests of the checks on a hero's mapping. They need neither package."""

import unittest
from unittest.mock import Mock

from .figures import Figure
from .heroes import HeroCompiler
from .vocabulary import MappingError


def check_growth(mapping):
    package = Mock(
        ability_ids=lambda _: ["innate"],
        talents={"hero": []},
        ability_figures={"innate": {"armor": Figure([2], hero_levelup=0.5)}},
    )
    HeroCompiler(package, "hero", {"innate": mapping}).check_growth()


class Growth(unittest.TestCase):
    def test_a_growing_figure_must_be_decided(self):
        check_growth({"ignore": "armor"})
        with self.assertRaisesRegex(MappingError, "innate.armor"):
            check_growth({})
