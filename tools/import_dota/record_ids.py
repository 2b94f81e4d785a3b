"""The numbers by which a match record names heroes, abilities and items."""

from .package import Package
from .vocabulary import Json

ATTRIBUTE_BONUS = "special_bonus_attributes"


def compile_ids(package: Package, data: Json) -> Json:
    """`data` is the compiled game, whose ids the numbers lead to."""
    learned = {ATTRIBUTE_BONUS}
    for hero in data["heroes"]:
        learned |= {talent["id"] for talent in hero["talents"]}
        learned |= {each["id"] for each in hero["abilities"] if each.keys() & {"levels", "follows"}}
    return {
        "patches": {patch["id"]: patch["name"] for patch in package.read("build/patch.json")},
        "experience": package.read("build/xp_level.json"),
        "consumables": [
            item["id"]
            for item in data["items"]
            if item.get("banned") and package.items[item["id"]].get("qual") == "consumable"
        ],
        "heroes": {entry["id"]: id_ for id_, entry in package.heroes.items()},
        "abilities": {
            number: id_
            for numbers, id_ in package.read("build/ability_ids.json").items()
            for number in numbers.split(",")
            if id_ in learned
        },
        "items": {
            entry["id"]: [id_, entry["dname"]]
            for id_, entry in package.items.items()
            if entry.get("dname")
        },
    }
