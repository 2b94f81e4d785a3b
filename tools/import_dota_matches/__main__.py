"""The command line: `python3 -m tools.import_dota_matches`."""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .collector import Collection
from .opendota import API, Clock, OpenDota
from .records import Converter, ImportFault

ROOT = Path(__file__).parents[2]
FIT = ["cargo", "run", "--locked", "--release", "-p", "oddsmith-dota-matches", "--", "fit"]


def patch_name(text: str) -> str:
    """Records do not tell the lettered patches apart."""
    if not (found := re.fullmatch(r"(\d+\.\d+)[a-z]?", text)):
        raise argparse.ArgumentTypeError("give a patch such as 7.42")
    return found[1]


def parse_arguments(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev import dota-matches", description="Fits the Dota plan on matches."
    )
    add = parser.add_argument
    add("files", type=Path, nargs="*", metavar="FILE", help="matches, or OpenDota's records")
    add("--patch", type=patch_name, help="their patch; needed with files")
    add("--collect", type=int, default=0, metavar="N", help="collect until there are N matches")
    add("--folder", type=Path, default=ROOT / "target" / "dota-matches", help="where those stay")
    add("--order", type=Path, action="append", default=[], metavar="FILE", help="older matches")
    add("--credit", help="whose matches they are, and under what licence")
    add("--out", type=Path, help="where to write the figures, in place of the game's data")
    arguments = parser.parse_intermixed_args(words)
    if not arguments.files and arguments.collect <= 0:
        parser.error("give files of matches, or --collect N")
    if arguments.files and not arguments.patch:
        parser.error("give the --patch that the files are of")
    return arguments


def convert(files: list[Path], patch: str | None, converter: Converter, out: Path) -> None:
    """Writes each match of the files once, but for those that say they are of another patch."""
    seen: set[int | None] = set()
    with out.open("w", encoding="utf-8") as written:
        for path in files:
            kept = left_out = 0
            for line in converter.read(path):
                is_of_patch = line and (not patch or line.get("patch") in (patch, None))
                if line and is_of_patch and line.get("match") not in seen:
                    print(json.dumps(line), file=written)
                    seen |= {line.get("match")} - {None}
                    kept += 1
                else:
                    left_out += 1
            print(f"{path}: {kept} matches, {left_out} left out")


def run(words: Sequence[str], api: str, clock: Clock, fit: Sequence[str]) -> int:
    arguments, converter = parse_arguments(words), Converter()
    files, patch = arguments.files, arguments.patch or converter.newest_patch
    if arguments.collect > 0:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        collection = Collection(arguments.folder, patch)
        site = OpenDota(api, arguments.folder / "requests.json", clock)
        collection.fill(arguments.collect, site, converter, print)
        files = [*files, collection.file]
    with TemporaryDirectory() as folder:
        current, older = Path(folder, "current.jsonl"), Path(folder, "older.jsonl")
        convert(files, patch, converter, current)
        convert(arguments.order, None, converter, older)
        command = [*fit, str(current), "--patch", patch, "--order", str(older)]
        if arguments.credit:
            command.append(f"--credit={arguments.credit}")
        if arguments.out:
            command.append(f"--out={arguments.out.resolve()}")
        return subprocess.run(command, cwd=ROOT, check=False).returncode


if __name__ == "__main__":
    try:
        sys.exit(run(sys.argv[1:], API, Clock(), FIT))
    except (ImportFault, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. What was collected is kept: run this again to go on.")
