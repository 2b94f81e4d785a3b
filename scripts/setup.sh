# shellcheck shell=bash
# Finds or installs the tools that ./dev needs. What it installs goes in one cache folder.

TOOLS=${ODDSMITH_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/oddsmith}
CONDA=$TOOLS/conda
WASM_TARGET=wasm32-unknown-unknown
# Put before the PATH for wasm builds only, so that native ones keep the machine's own Rust.
WASM_PATH=

# No registry has a build of wasm-bindgen from its makers. Most of what it compiles is a web server and
# client that we never run, so TLS is left out, and only the crates that read the wasm are optimised.
BINDGEN_PROFILE=(--config profile.dev.debug=false --config profile.dev.debug-assertions=false)
for crate in walrus wasmparser wasm-encoder wasm-bindgen-cli-support; do
  BINDGEN_PROFILE+=(--config "profile.dev.package.$crate.opt-level=1")
done

step() { printf '\n== %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }

fail() {
  printf '\n./dev: %s\n' "$*" >&2
  exit 1
}

# macOS has no timeout, but has Perl.
within() { perl -e 'alarm shift; exec @ARGV' "$@"; }

with_wasm() {
  PATH=$WASM_PATH$PATH CARGO_TARGET_DIR=target/wasm "$@"
}

conda_rust() {
  if [[ ! -e $CONDA/.complete ]]; then
    step "Installing Rust for wasm, Trunk and wasm-opt from conda-forge"
    rm -rf "$CONDA"
    micromamba create --yes --quiet --prefix "$CONDA" --channel conda-forge \
      rust=1.96 "rust-std-$WASM_TARGET=1.96" trunk=0.21 binaryen || return
    touch "$CONDA/.complete"
  fi
}

need_rust() {
  have cargo && return
  if ! { have micromamba && conda_rust; }; then
    fail "Rust 1.95 or later is needed. Install it with rustup (https://rustup.rs), and run this again."
  fi
  PATH=$CONDA/bin:$PATH
}

need_wasm_target() {
  [[ -d $(rustc --print sysroot)/lib/rustlib/$WASM_TARGET ]] && return
  if have micromamba && conda_rust; then
    WASM_PATH=$CONDA/bin:
  elif ! { have rustup && within 180 rustup target add "$WASM_TARGET"; }; then
    fail "Rust's $WASM_TARGET target is needed. Run 'rustup target add $WASM_TARGET', or put micromamba on the PATH."
  fi
}

# cargo_tool CRATE VERSION [ARGUMENTS]
cargo_tool() {
  local root=$TOOLS/$1-$2
  if [[ ! -d $root/bin ]]; then
    step "Building $1 $2, once; it takes a few minutes"
    cargo install "$1" --version "$2" --root "$root" "${@:3}" ||
      fail "$1 $2 did not build. Install it another way, put it on the PATH, and run this again."
  fi
  WASM_PATH=$root/bin:$WASM_PATH
}

need_node() {
  { have node && have npm && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; } ||
    fail "Node.js 20 or later is needed, with npm. Install it (https://nodejs.org), and run this again."
  if ! cmp -s package-lock.json node_modules/.installed; then
    step "Installing the npm packages"
    npm ci --no-audit --no-fund || fail "npm could not install the packages. Check the connection to its registry."
    cp package-lock.json node_modules/.installed
  fi
}

need_web_tools() {
  need_rust
  need_node
  need_wasm_target
  local bindgen
  bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  [[ $(with_wasm wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $bindgen" ]] ||
    cargo_tool wasm-bindgen-cli "$bindgen" --bin wasm-bindgen --no-default-features --debug "${BINDGEN_PROFILE[@]}"
  with_wasm trunk --version &>/dev/null || cargo_tool trunk 0.21.14 --locked
}

need_release_tools() {
  with_wasm wasm-split-cli --help &>/dev/null ||
    cargo_tool wasm_split_cli_support 0.2.4 --locked --debug --features build-binary
  if ! with_wasm wasm-opt --version &>/dev/null; then
    [[ -d $TOOLS/binaryen/node_modules ]] || npm install --silent --prefix "$TOOLS/binaryen" binaryen@121 ||
      fail "wasm-opt is needed. Install Binaryen 121 or later, and run this again."
    WASM_PATH=$TOOLS/binaryen/node_modules/.bin:$WASM_PATH
  fi
}

need_python_tools() {
  local venv=$TOOLS/python
  if ! cmp -s tools/requirements.txt "$venv/.installed"; then
    step "Installing the Python tools"
    { python3 -c 'import tomllib' && python3 -m venv "$venv"; } ||
      fail "Python 3.11 or later is needed, with its venv module (python3-venv on Debian)."
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r tools/requirements.txt ||
      fail "pip could not install tools/requirements.txt. Check the connection to its index."
    cp tools/requirements.txt "$venv/.installed"
  fi
  PATH=$venv/bin:$PATH
}

find_actionlint() {
  have actionlint && return
  [[ -x $TOOLS/actionlint/bin/actionlint ]] ||
    { have micromamba && micromamba create --yes --quiet --prefix "$TOOLS/actionlint" --channel conda-forge actionlint; } ||
    return
  PATH=$PATH:$TOOLS/actionlint/bin
}

# System packages are only installed where that needs no password.
debian_package() {
  have apt-get || return
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  ((EUID == 0)) || apt=(sudo -n "${apt[@]}")
  step "Installing $*"
  "${apt[@]}" update && "${apt[@]}" install --yes --no-install-recommends "$@" >/dev/null
}

need_chromium() {
  [[ -n ${CHROMIUM-} ]] || have chromium || have chromium-browser || have google-chrome || debian_package chromium ||
    fail "The browser tests need Chromium. Install it, or set CHROMIUM to the path of Chromium or Chrome."
}

need_browsers() {
  need_chromium
  [[ -n ${FIREFOX-} ]] || have firefox-esr || have firefox || debian_package firefox-esr ||
    fail "The browser tests need Firefox. Install it, or set FIREFOX to its path."
  { have WebKitWebDriver && have xvfb-run; } || debian_package webkit2gtk-driver xvfb xauth ||
    echo "WebKit is not tested: that needs WebKitGTK's driver and xvfb-run." >&2
}
