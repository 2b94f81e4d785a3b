"""Applies the lists of changes that bring the two packages up to the game's patch."""

import json
from pathlib import Path

from .figures import NUMBER, Figure, Figures, package_key, ranks
from .package import Package
from .vocabulary import Json, MappingError

PATCHES = Path(__file__).parent / "patches"


def apply_patches(package: Package, folder: Path = PATCHES) -> None:
    """Applies each list in the order of the patches' names."""
    for path in sorted(folder.glob("*.json"), key=lambda path: path.stem):
        patch = json.loads(path.read_text(encoding="utf-8"))
        if patch["base_patch"] not in (package.patch, package.dotabase_patch):
            raise MappingError(
                f"{path.name} follows {patch['base_patch']}, which is not the data's patch"
            )
        for change in patch["changes"]:
            try:
                apply_change(package, change)
            except (KeyError, MappingError) as error:
                raise MappingError(f"{path.name}: {json.dumps(change)}: {error}") from error
        package.patch = max(package.patch, patch["patch"])


def apply_change(package: Package, change: Json) -> None:
    if "talent" in change:
        change_talent(package.talents[change["hero"]], change)
    elif "item" in change:
        change_figure(package.item_figures[change["item"]], change)
    elif "ability" in change:
        change_figure(package.ability_figures[change["ability"]], change)
    else:
        hero = package.heroes[change["hero"]]
        expect(hero[change["package_key"]], change)
        hero[change["package_key"]] = change["to"]


def change_figure(figures: Figures, change: Json) -> None:
    if change["key"] is None:
        return
    key = change.get("package_key") or package_key(change["key"])
    part = change.get("field", "value")
    if key in figures:
        expect(figures[key].part(part), change)
    elif change.get("package_key"):
        raise MappingError(f"the package has no {key}")
    figures.setdefault(key, Figure([0])).set_part(part, change["to"])


def change_talent(talents: list[tuple[str, str]], change: Json) -> None:
    """A talent keeps its id, even where the game renames it, as links hold that id."""
    index = change["position"] - 1
    id_, name = talents[index]
    number = next(
        (each for each in NUMBER.finditer(name) if float(each[0]) == change["from"]), None
    )
    if id_ != change["talent"] or number is None:
        raise MappingError(f"the talent there is {id_}, {name!r}")
    talents[index] = id_, f"{name[: number.start()]}{change['to']}{name[number.end() :]}"


def expect(found: object, change: Json) -> None:
    """A change whose starting value is not the data's is mistyped, or is in the package by now."""
    if distinct(found) != distinct(change["from"]):
        raise MappingError(f"the data has {found}")


def distinct(value: object) -> list[float]:
    return list(dict.fromkeys(ranks(value))) or [0]
