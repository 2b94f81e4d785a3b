"""The importer, against a stand-in for OpenDota on loopback, and with a clock that never waits."""

import gzip
import io
import json
import os
import sys
import threading
import unittest
from contextlib import redirect_stdout
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

from .__main__ import ROOT, run
from .opendota import DAY, PER_DAY, Clock
from .records import ImportFault

RECORD = json.loads((ROOT / "crates/dota/tests/cases/opendota-match.json").read_text())
NEWEST, OLDEST, PAGE = 1000, 801, 25
# In place of the fitting, it keeps the matches that it is given.
KEEP = "import shutil, sys; shutil.copy(sys.argv[2], sys.argv[1])"


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        site, address = self.server.test, urlsplit(self.path)
        site.asked.append((site.now, self.path))
        status, body = site.scripted.pop(len(site.asked), None) or (200, site.reply(address))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


class Importing(unittest.TestCase):
    def setUp(self):
        self.now, self.asked, self.scripted, self.first_of_patch = 1e9, [], {}, 0
        self.folder = Path(self.enterContext(TemporaryDirectory()))
        self.enterContext(patch.dict(os.environ, no_proxy="127.0.0.1"))
        self.server = self.enterContext(HTTPServer(("127.0.0.1", 0), StandIn))
        self.server.test = self
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(self.server.shutdown)

    def reply(self, address):
        """Every tenth match is of Turbo."""
        if address.path == "/publicMatches":
            query = parse_qs(address.query)
            self.assertEqual(query["min_rank"], ["70"])
            before = int(query.get("less_than_match_id", [NEWEST + 1])[0])
            return [
                {"match_id": n, "lobby_type": 7, "game_mode": 22 + (n % 10 == 5), "duration": 2000}
                for n in range(before - 1, OLDEST - 1, -1)[:PAGE]
            ]
        number = int(address.path.removeprefix("/matches/"))
        return RECORD | {"match_id": number, "patch": 61 - (number < self.first_of_patch)}

    def sleep(self, seconds):
        self.now += seconds

    def fitted(self, *words):
        """The matches that the fitting is given."""
        kept, api = self.folder / "fitted", f"http://127.0.0.1:{self.server.server_port}"
        words = [*map(str, words), "--patch=7.42", f"--folder={self.folder}"]
        clock = Clock(lambda: self.now, self.sleep)
        with redirect_stdout(io.StringIO()):
            self.assertEqual(run(words, api, clock, [sys.executable, "-c", KEEP, kept]), 0)
        return [json.loads(line) for line in kept.read_text().splitlines()]

    def collected(self, count):
        return [match["match"] for match in self.fitted("--collect", count)]

    def file(self, name, text):
        data = text.encode()
        (self.folder / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return self.folder / name

    def test_a_record_is_converted_without_a_request(self):
        [match] = self.fitted(self.file("match.json", json.dumps(RECORD, indent=1)))
        _, sand_king, _, _, riki, luna, *_ = match["players"]
        self.assertEqual((match["minute"], match["patch"], self.asked), (38.3, "7.42", []))
        self.assertEqual(
            sand_king["items"],
            ["black_king_bar", "blink", "phase_boots", "octarine_core", "ultimate_scepter"],
        )
        self.assertEqual((riki["side"], luna["side"], luna["hero"]), ("radiant", "dire", "luna"))
        self.assertEqual(riki["purchases"][2:4], [[-90, "quelling_blade"], [-90, "branches"]])

    def test_lines_pass_and_what_is_of_no_use_is_left_out(self):
        line = {"minute": 40.0, "players": []}
        left = RECORD["players"][:9] + [RECORD["players"][9] | {"leaver_status": 3}]
        odd = [{"game_mode": 23}, {"patch": 60}, {"players": None}, {"players": left}]
        records = [RECORD, RECORD, *(RECORD | {"match_id": 2} | keys for keys in odd)]
        lines = self.file("lines.jsonl.gz", f"{json.dumps(line)}\n\n{json.dumps(line)}\n")
        *passed, converted = self.fitted(lines, self.file("list.json", json.dumps(records)))
        self.assertEqual((passed, converted["match"]), ([line, line], 1))

    def test_a_bad_file_is_named_with_its_line(self):
        for text in ["{", '{"error": "Not Found"}', "7", '{"players": 7}']:
            with self.assertRaisesRegex(ImportFault, r"bad\.jsonl, line 3"):
                self.fitted(self.file("bad.jsonl", f'{{"minute": 9, "players": []}}\n\n{text}'))

    def test_ranked_matches_are_collected_at_sixty_requests_a_minute_at_most(self):
        self.assertEqual(self.collected(90), [n for n in range(1000, 900, -1) if n % 10 != 5])
        times = [time for time, _ in self.asked]
        self.assertEqual(len(times), 90 + 100 // PAGE)
        self.assertGreater(min(b - a for a, b in zip(times, times[60:], strict=False)), 60)

    def test_it_stops_at_the_days_limit_and_resumes_without_asking_twice(self):
        self.file("requests.json", json.dumps([self.now - 100] * (PER_DAY - 30)))
        for _ in range(2):
            with self.assertRaisesRegex(ImportFault, "requests are used"):
                self.collected(60)
            self.assertEqual(len(self.asked), 30)
        self.now += DAY
        self.assertEqual(len(set(self.collected(60))), 60)
        self.assertEqual(len({path for _, path in self.asked}), len(self.asked))

    def test_a_refusal_is_waited_out_and_a_missing_match_is_passed_over(self):
        self.scripted = {2: (429, {"error": "limit"}), 4: (404, {}), 5: (200, b"<html>")}
        self.assertEqual(self.collected(3), [1000, 998, 997])
        self.assertGreaterEqual(self.asked[2][0] - self.asked[1][0], 60)

    def test_a_lasting_failure_stops_it_and_loses_nothing(self):
        self.scripted = dict.fromkeys([4, 5, 6], (500, {}))
        with self.assertRaisesRegex(ImportFault, "answers 500"):
            self.collected(4)
        with (self.folder / "7.42.jsonl").open("a") as file:
            file.write('{"match": 998, "pla')
        self.assertEqual(self.collected(4), [1000, 999, 998, 997])

    def test_it_ends_with_the_patch_or_with_the_list(self):
        self.first_of_patch = 998
        self.assertEqual(self.collected(50), [1000, 999, 998])
        self.first_of_patch = 0
        self.assertEqual(len(self.collected(500)), 180)

    def test_matches_of_another_patch_are_not_collected(self):
        self.first_of_patch = NEWEST + 1
        with self.assertRaisesRegex(ImportFault, "patch 7.41, not 7.42"):
            self.collected(5)
