"""The command line: `python3 -m tools.import_dota <folder>`."""

import argparse
import json
import sqlite3
import sys
from pathlib import Path

from .dotabase import Dotabase
from .output import compile_data, compile_heroes, coverage, lay_out
from .package import Package
from .patches import apply_patches
from .record_ids import compile_ids
from .show import describe_hero
from .vocabulary import MappingError, one_of

OUTPUT = Path(__file__).parents[2] / "crates" / "dota" / "data"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="import_dota", description="Writes the Dota data.")
    parser.add_argument("folder", type=Path, help="holds dotaconstants' package/ and dotabase.db")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--show", nargs="+", metavar="HERO", help="print what the package says")
    only.add_argument("--check", nargs="+", metavar="HERO", help="check mappings, write nothing")
    return parser.parse_args()


def run(arguments: argparse.Namespace) -> str:
    package = Package(arguments.folder / "package", Dotabase(arguments.folder / "dotabase.db"))
    apply_patches(package)
    named = arguments.show or arguments.check or []
    heroes = [one_of(hero, frozenset(package.heroes), "hero") for hero in named]
    if arguments.show:
        return "\n".join(describe_hero(package, hero) for hero in heroes)
    if arguments.check:
        return coverage(compile_heroes(package, heroes))
    data = compile_data(package)
    (OUTPUT / "dota.json").write_text(lay_out(data), encoding="utf-8")
    ids = json.dumps(compile_ids(package, data), ensure_ascii=False, indent=0)
    (OUTPUT / "dota-ids.json").write_text(ids + "\n", encoding="utf-8")
    return coverage(data["heroes"])


if __name__ == "__main__":
    try:
        print(run(parse_arguments()))
    except (MappingError, OSError, sqlite3.Error) as error:
        sys.exit(str(error))
