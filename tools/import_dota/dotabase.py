"""Reads from `dotabase` what `dotaconstants` drops: growth, upgrades, and some casts' figures."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from .figures import EXTRA_PARTS, Figure, Figures, package_key, ranks
from .vocabulary import Json, words

CAST_KEYS = words("AbilityCastRange AbilityCastPoint AbilityChannelTime")


class Dotabase:
    def __init__(self, path: Path) -> None:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            rows = database.execute(
                "SELECT name, json_data FROM abilities UNION ALL SELECT name, json_data FROM items"
            )
            self._entries: dict[str, Json] = {name: json.loads(text) for name, text in rows if text}
            newest = database.execute("SELECT number FROM patches ORDER BY timestamp DESC")
            self.patch: str = newest.fetchone()[0]

    def complete(self, name: str, figures: Figures) -> None:
        """Adds to an ability's or an item's figures. Base values stay: they are the newer ones."""
        entry = self._entries.get(name, {})
        stated = {key: entry[key] for key in sorted(CAST_KEYS) if key in entry}
        for game_key, value in (stated | entry.get("AbilityValues", {})).items():
            parts = value if isinstance(value, dict) else {"value": value}
            extras = {part: parts[part] for part in EXTRA_PARTS if part in parts}
            key, base = package_key(game_key), ranks(parts.get("value", 0))
            # `dotaconstants` leaves out a figure with no base. If it lacks one that had a base, the
            # newer patch has removed it.
            if key not in figures and game_key in CAST_KEYS and any(base):
                figures[key] = Figure(base)
            elif key not in figures and extras and not any(base):
                figures[key] = Figure([0])
            if key in figures:
                for part, extra in extras.items():
                    figures[key].set_part(part, extra)
