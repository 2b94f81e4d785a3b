#!/usr/bin/env bash
# Checks that `cargo install --git` and the crates of `cargo package` each give a command that runs
# all four calculators outside the checkout. Both are made from the working tree, committed or not.
set -euo pipefail
cd "$(dirname "$0")/.."

# Both installs share one build of the dependencies, which stays for the next run. Our own crates
# are cleaned out of it, as Cargo would take its build of an earlier commit for this one's.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/packages CARGO_PROFILE_DEV_DEBUG=false
cargo clean --quiet -p oddsmith-engine -p oddsmith

scratch=$(mktemp -d)
name=oddsmith-snapshot-$$
repository=$scratch/$name
# Cargo keeps a copy of each repository that it installs from.
trap 'rm -rf "$scratch" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/"$name"-*' EXIT

fail() {
  echo "check-packages: $*" >&2
  exit 1
}

# install NAME ARGUMENTS: installs a command, and has it answer a question from each file of data.
install() {
  cargo install --quiet --debug --root "$scratch/$1" "${@:2}"
  "$scratch/$1/bin/oddsmith" run - >"$scratch/answers" <<'JSON'
{"calc": "duel", "a": {"monster": "goblin"}, "b": {"monster": "orc"}}
{"calc": "dota", "hero": "sven", "items": ["boots"]}
{"calc": "armor", "weapon": {"cut": 10}}
{"calc": "army", "attackers": [{"stacks": [{"unit": "archer", "count": 10}]}]}
JSON
  for words in "Orc wins" "Boots of Speed" "10 damage" "the attack wins"; do
    grep -qi "$words" "$scratch/answers" || fail "the command from $1 did not say '$words'"
  done
  echo "The command from $1 runs all four calculators."
}

mkdir "$repository"
git ls-files -z --cached --others --exclude-standard |
  while IFS= read -rd '' file; do [[ ! -e $file ]] || printf '%s\0' "$file"; done |
  tar -c --null -T - | tar -x -C "$repository"
cd "$repository"
git init --quiet
git add --all
git -c user.name=Oddsmith -c user.email=oddsmith@example.org -c commit.gpgsign=false commit --quiet -m Snapshot
rm -f "$CARGO_TARGET_DIR"/package/*.crate
cargo package --quiet --locked --no-verify -p oddsmith-engine -p oddsmith

cd "$scratch"
install git --locked --git "file://$repository" oddsmith
rm -rf "$repository"

for crate in "$CARGO_TARGET_DIR"/package/*.crate; do tar -xzf "$crate"; done
for crate in oddsmith-*; do
  grep -q "MIT License" "$crate/LICENSE" || fail "$crate lacks its licence"
  grep -q "SRD 5.1" "$crate/NOTICE.md" || fail "$crate lacks its credits"
done
# The engine's crate stands in for the registry's.
engine=(oddsmith-engine-*)
install crates --path oddsmith-[0-9]* --config "patch.crates-io.oddsmith-engine.path='$scratch/${engine[0]}'"
