"""Collects recent high-rank matches, from the newest back, and resumes where it stopped."""

import json
from collections.abc import Callable
from pathlib import Path

from .opendota import OpenDota, load, save
from .records import Converter, ImportFault, Json

DIVINE = 70
RANKED_LOBBY, RANKED_ALL_PICK = 7, 22
# In a shorter match nobody has finished a build.
SHORTEST = 15 * 60


class Collection:
    """The matches of one patch in a folder, and how far back the search for more has come."""

    def __init__(self, folder: Path, patch: str) -> None:
        self.patch = patch
        self.file, self.bookmark = folder / f"{patch}.jsonl", folder / f"{patch}.json"
        # A line that was cut off is fetched again.
        whole = self.file.read_bytes() if self.file.exists() else b""
        whole = whole[: whole.rfind(b"\n") + 1]
        with self.file.open("ab") as file:
            file.truncate(len(whole))
        try:
            self.known: set[int] = {json.loads(line)["match"] for line in whole.splitlines()}
        except (ValueError, KeyError, TypeError) as error:
            raise ImportFault(f"{self.file} is damaged: {error!r}") from error
        state = load(self.bookmark, {})
        self.before: int | None = state.get("before")
        self.waiting: list[int] = state.get("waiting", [])

    def fill(
        self, wanted: int, site: OpenDota, converter: Converter, say: Callable[[str], None]
    ) -> None:
        """Ends with `wanted` matches, or at the start of the patch. The next run then starts from
        the newest match again."""
        while len(self.known) < wanted:
            if self.waiting:
                has_more = self.fetch(site, converter)
            else:
                say(f"{len(self.known)} of {wanted} matches")
                has_more = self.turn_page(site)
            if not has_more:
                break
            save(self.bookmark, {"before": self.before, "waiting": self.waiting})
        self.bookmark.unlink(missing_ok=True)

    def turn_page(self, site: OpenDota) -> bool:
        older = "" if self.before is None else f"&less_than_match_id={self.before}"
        page = site.get(f"publicMatches?min_rank={DIVINE}{older}")
        try:
            oldest = min((match["match_id"] for match in page), default=None)
            self.waiting = sorted(match["match_id"] for match in page if is_wanted(match))
        except (KeyError, TypeError) as error:
            raise ImportFault("OpenDota's list of matches is not as expected.") from error
        has_moved, self.before = oldest not in (None, self.before), oldest
        return has_moved

    def fetch(self, site: OpenDota, converter: Converter) -> bool:
        """Takes the newest of the matches that wait. Gives whether older ones can be of use."""
        number = self.waiting.pop()
        record = None if number in self.known else site.get(f"matches/{number}")
        if not isinstance(record, dict) or "players" not in record:
            return True
        patch = converter.patch(record)
        if patch not in (self.patch, None):
            if not self.known:
                raise ImportFault(f"OpenDota's matches are of patch {patch}, not {self.patch}.")
            return False
        try:
            line = converter.line(record)
        except (KeyError, TypeError, AttributeError):
            return True
        if line:
            with self.file.open("a", encoding="utf-8") as file:
                print(json.dumps(line | {"match": number}), file=file)
            self.known.add(number)
        return True


def is_wanted(match: Json) -> bool:
    is_ranked = (match["lobby_type"], match["game_mode"]) == (RANKED_LOBBY, RANKED_ALL_PICK)
    return is_ranked and (match["duration"] or 0) >= SHORTEST
