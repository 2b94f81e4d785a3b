"""Matches as the fitting reads them, one a line, from such lines or from OpenDota's own records."""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

IDS = Path(__file__).parents[2] / "crates" / "dota" / "data" / "dota-ids.json"

# All Pick, Captains Mode, Random Draft, Single Draft, Captains Draft and ranked All Pick. In the
# others, such as Turbo, players buy otherwise.
ORDINARY_MODES = frozenset({1, 2, 3, 4, 16, 22})
PLAYERS = 10
FIRST_DIRE_SLOT = 128
# A `leaver_status` below this is of a player who stayed, or came back.
ABANDONED = 2


class ImportFault(Exception):
    """What went wrong, in words for the user."""


class Converter:
    """Names the numbers of a record as the game's data does."""

    def __init__(self) -> None:
        self.ids: Json = json.loads(IDS.read_text(encoding="utf-8"))

    @property
    def newest_patch(self) -> str:
        return str(self.ids["patches"][max(self.ids["patches"], key=int)])

    def patch(self, record: Json) -> str | None:
        """One that the game's data does not know yet goes by its number."""
        number = record.get("patch")
        return None if number is None else self.ids["patches"].get(str(number), f"#{number}")

    def line(self, record: Json) -> Json | None:
        """Nothing, unless ten known heroes played an ordinary match to its end."""
        players = record.get("players") or []
        is_whole = len(players) == PLAYERS and all(map(self.is_usable, players))
        if not is_whole or record.get("game_mode", 1) not in ORDINARY_MODES:
            return None
        return {
            "match": record.get("match_id"),
            "patch": self.patch(record),
            "minute": round(record["duration"] / 60, 1),
            "players": [self.player(player) for player in players],
        }

    def is_usable(self, player: Json) -> bool:
        is_known = str(player.get("hero_id")) in self.ids["heroes"]
        has_stayed = (player.get("leaver_status") or 0) < ABANDONED
        return is_known and has_stayed and player.get("net_worth") is not None

    def player(self, player: Json) -> Json:
        items = (self.ids["items"].get(str(player.get(f"item_{slot}"))) for slot in range(6))
        log = player.get("purchase_log") or []
        return {
            "hero": self.ids["heroes"][str(player["hero_id"])],
            "side": "radiant" if player["player_slot"] < FIRST_DIRE_SLOT else "dire",
            "level": player["level"],
            "net_worth": player["net_worth"],
            "lane_role": player.get("lane_role"),
            "items": [item[0] for item in items if item],
            "purchases": [
                [purchase["time"], purchase["key"]]
                for purchase in log
                if purchase["key"] not in self.ids["consumables"]
            ],
        }

    def read(self, path: Path) -> Iterator[Json | None]:
        """Each match of a file, or nothing in place of one that is of no use."""
        for place, document in documents(path):
            try:
                if "players" not in document and "match_id" not in document:
                    raise KeyError("players")
                yield document if "minute" in document else self.line(document)
            except (KeyError, TypeError, AttributeError) as error:
                raise ImportFault(f"{place} is not a match: {error!r}") from error


def documents(path: Path) -> Iterator[tuple[str, Json]]:
    """Those of JSON Lines, of a list or of one document, each after where it stands."""
    try:
        data = path.read_bytes()
        text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    except (OSError, EOFError, UnicodeError, zlib.error) as error:
        raise ImportFault(f"Cannot read {path}: {error}") from error
    decoder, start, line = json.JSONDecoder(), 0, 1
    while True:
        while text[start : start + 1].isspace():
            line, start = line + (text[start] == "\n"), start + 1
        if start == len(text):
            return
        try:
            found, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise ImportFault(f"{path}, line {error.lineno}, is not JSON: {error.msg}") from error
        for document in found if isinstance(found, list) else [found]:
            yield f"{path}, line {line},", document
        line, start = line + text.count("\n", start, end), end
