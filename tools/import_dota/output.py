"""Puts the data together, and lays it out with one entity on a line."""

import json
import tomllib
from pathlib import Path

from .heroes import HeroCompiler
from .items import compile_items
from .package import Package
from .vocabulary import Json, MappingError

MAPPINGS = Path(__file__).parent / "mappings"


def read_mapping(name: str) -> Json:
    try:
        return tomllib.loads((MAPPINGS / name).read_text(encoding="utf-8"))
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise MappingError(f"{name}: {error}") from error


def compile_heroes(package: Package, ids: list[str]) -> list[Json]:
    heroes, errors = [], []
    for id_ in ids:
        try:
            heroes.append(HeroCompiler(package, id_, read_mapping(f"heroes/{id_}.toml")).compile())
        except MappingError as error:
            errors.append(f"{id_}: {error}")
    if errors:
        raise MappingError("\n".join(errors))
    return heroes


def compile_data(package: Package) -> Json:
    shop = json.loads((MAPPINGS / "shop.json").read_text(encoding="utf-8"))
    return {
        "patch": package.patch,
        "source": f"dotaconstants {package.version} and dotabase for {package.dotabase_patch} (MIT)",
        **read_mapping("game.toml"),
        "items": compile_items(package, shop, read_mapping("items.toml")),
        "heroes": compile_heroes(package, sorted(package.heroes)),
    }


def coverage(heroes: list[Json]) -> str:
    abilities = [ability for hero in heroes for ability in hero["abilities"]]
    damaging = [ability for ability in abilities if ability.get("damages")]
    missed = [ability["id"] for ability in damaging if "effects" not in ability]
    return (
        f"{len(heroes)} heroes, {len(abilities)} abilities; "
        f"{len(damaging) - len(missed)} of the {len(damaging)} that deal damage are counted.\n"
        f"Not counted: {', '.join(missed) or 'none'}"
    )


def lay_out(value: object) -> str:
    """Compact JSON, with a line break before each hero, ability, talent and item."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.replace('{"id":', '\n{"id":') + "\n"
