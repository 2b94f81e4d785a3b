"""Requests to OpenDota, within the limits that it sets for those without a key."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from .records import ImportFault

API = "https://api.opendota.com/api"

MINUTE, DAY = 60, 24 * 60 * 60
PER_MINUTE, PER_DAY = 60, 3000
# A little over the least, as requests take unequal times to arrive.
PAUSE = 1.05 * MINUTE / PER_MINUTE
ATTEMPTS = 3
TIMEOUT = 30


@dataclass(frozen=True)
class Clock:
    now: Callable[[], float] = time.time
    sleep: Callable[[float], None] = time.sleep


def save(path: Path, value: object) -> None:
    """Writes a file whole or not at all, wherever the program is stopped."""
    draft = path.with_suffix(".new")
    draft.write_text(json.dumps(value), encoding="utf-8")
    draft.replace(path)


def load(path: Path, default: Any) -> Any:
    try:
        return json.loads(path.read_text(encoding="utf-8")) if path.exists() else default
    except ValueError as error:
        raise ImportFault(f"{path} is damaged. Delete it, and run this again.") from error


class OpenDota:
    """The `ledger` is a file with the times of the last day's requests, for later runs too."""

    def __init__(self, api: str, ledger: Path, clock: Clock) -> None:
        self.api, self.ledger, self.clock = api, ledger, clock
        self.times: list[float] = load(ledger, [])

    def get(self, path: str) -> Any:
        """The reply, or nothing if there is no such thing. A failure is tried again in a minute."""
        request = Request(f"{self.api}/{path}", headers={"User-Agent": "oddsmith"})
        for attempt in range(ATTEMPTS):
            self.take_turn(MINUTE if attempt else PAUSE)
            try:
                with urlopen(request, timeout=TIMEOUT) as reply:
                    return json.load(reply)
            except HTTPError as error:
                error.close()
                if error.code == HTTPStatus.NOT_FOUND:
                    return None
                is_busy = error.code == HTTPStatus.TOO_MANY_REQUESTS
                fault = "has had too many requests" if is_busy else f"answers {error.code}"
            except (OSError, HTTPException) as error:
                fault = f"cannot be reached: {error}"
            except ValueError:
                fault = "answers with something that is not JSON"
        raise ImportFault(f"OpenDota {fault}. Run this again later to go on.")

    def take_turn(self, pause: float) -> None:
        now = self.clock.now()
        self.times = [then for then in self.times if now - then < DAY]
        if len(self.times) >= PER_DAY:
            hours = (self.times[0] + DAY - now) / 3600
            raise ImportFault(
                f"The day's {PER_DAY} requests are used. Run this again in {hours:.1f} hours or "
                "more to go on."
            )
        if self.times:
            self.clock.sleep(min(max(self.times[-1] + pause - now, 0), pause))
        self.times.append(self.clock.now())
        save(self.ledger, self.times)
