#!/usr/bin/env bash
# Checks that `cargo install --git` and the crates of `cargo package` each give a command that runs
# every calculator outside the checkout. Both are made from the working tree, committed or not.
set -euo pipefail
cd "$(dirname "$0")/.."

# Both installs share one build of the dependencies, which stays for the next run. Our own crates
# are cleaned out of it, as Cargo would take its build of an earlier commit for this one's.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/packages CARGO_PROFILE_DEV_DEBUG=false
parts=(oddsmith-{core,dnd5e-creatures,dnd5e,dnd5e-import,dota-model,dota,armor,army,workbook,engine})
packages=("${parts[@]/#/--package=}" --package=oddsmith)
cargo clean --quiet "${packages[@]}"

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
{"calc": "encounter", "a": [{"monster": "knight"}], "b": [{"monster": "goblin"}], "simulations": 100}
{"calc": "dota", "hero": "sven", "items": ["boots"]}
{"calc": "armor", "weapon": {"cut": 10}}
{"calc": "army", "attackers": [{"stacks": [{"unit": "archer", "count": 10}]}]}
JSON
  for words in "Orc wins" "party wins" "Boots of Speed" "10 damage" "the attack wins"; do
    grep -qi "$words" "$scratch/answers" || fail "the command from $1 did not say '$words'"
  done
  echo "The command from $1 runs every calculator."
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
cargo package --quiet --locked --no-verify "${packages[@]}"

cd "$scratch"
unoptimised=()
for part in "${parts[@]}"; do unoptimised+=(--config "profile.dev.package.$part.opt-level=0"); done
install git --locked --git "file://$repository" oddsmith "${unoptimised[@]}"
rm -rf "$repository"

for crate in "$CARGO_TARGET_DIR"/package/*.crate; do tar -xzf "$crate"; done
for crate in oddsmith-*; do
  grep -q "MIT License" "$crate/LICENSE" || fail "$crate lacks its licence"
  grep -q "SRD 5.1" "$crate/NOTICE.md" || fail "$crate lacks its credits"
done
# The engine's crates stand in for the registry's.
patches=()
for part in "${parts[@]}"; do
  folder=("$part"-[0-9]*)
  patches+=(--config "patch.crates-io.$part.path='$scratch/${folder[0]}'")
done
install crates --path oddsmith-[0-9]* "${patches[@]}"
