# Sourced by the scripts. Each function installs what is missing, outside the checkout where it can.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

cache="${XDG_CACHE_HOME:-$HOME/.cache}/roadlens"
wasm_target=wasm32-unknown-unknown

has() { command -v "$1" >/dev/null; }

give_up() {
  echo "$1" >&2
  exit 1
}

# Puts conda-forge packages on PATH, installing them into the cache once.
from_conda() {
  local prefix="$cache/$1"
  shift
  if [ ! -e "$prefix/.complete" ]; then
    has micromamba && micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@" >&2 || return 1
    touch "$prefix/.complete"
  fi
  export PATH="$prefix/bin:$PATH"
}

is_at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

has_rust() {
  has rustc && is_at_least "$(rustc --version | cut -d ' ' -f 2)" 1.95 &&
    [ -d "$(rustc --print target-libdir --target $wasm_target)" ]
}

need_rust() {
  has_rust && return
  if [ ! -e "$cache/rust/.complete" ] && has rustup; then
    rustup target add $wasm_target 2>/dev/null && has_rust && return
  fi
  from_conda rust rust=1.96.0 rust-std-$wasm_target=1.96.0 ||
    give_up "Install Rust 1.95 or later, then run: rustup target add $wasm_target"
}

need_node() {
  { has node && is_at_least "$(node --version | tr -d v)" 20.19; } || from_conda node nodejs=22 ||
    give_up "Install Node.js 20.19 or later."
  # The package's own script is the build, which would come back here.
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --no-audit --no-fund >&2
  export PATH="$PWD/node_modules/.bin:$PATH"
}

# need_python REQUIREMENTS
need_python() {
  local environment="$cache/python-$(basename "$(dirname "$1")")"
  if ! cmp -s "$1" "$environment/requirements.txt"; then
    python3 -m venv "$environment" || give_up "Install Python 3.11 or later, with its venv module."
    "$environment/bin/pip" install --quiet --disable-pip-version-check --requirement "$1"
    cp "$1" "$environment"
  fi
  export PATH="$environment/bin:$PATH"
}

need_maturin() {
  has maturin || need_python scripts/lib/wheel/requirements.txt
  # The project's backend calls maturin's.
  export MATURIN_NO_MISSING_BUILD_BACKEND_WARNING=1
}

# What Chromium recommends would upgrade systemd and start network services.
from_apt() {
  has apt-get && [ "$(id -u)" = 0 ] && apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

need_gdal() {
  has ogrinfo || from_apt gdal-bin || from_conda gdal libgdal-core || give_up "Install GDAL."
}

# The renderer's tests draw on the processor where Linux has no driver for a GPU.
need_vulkan() {
  [ "$(uname)" != Linux ] || compgen -G "/usr/share/vulkan/icd.d/*.json" >/dev/null ||
    from_apt mesa-vulkan-drivers libvulkan1 || give_up "Install a Vulkan driver, such as Mesa's."
}

find_chromium() { command -v "$1" || command -v chromium || command -v chromium-browser || command -v google-chrome; }

# need_chromium PACKAGE takes Debian's build of that name where it can, and otherwise any.
need_chromium() {
  [ -n "${CHROMIUM:-}" ] || has "$1" || from_apt "$1" fonts-liberation || true
  CHROMIUM="${CHROMIUM:-$(find_chromium "$1")}" || give_up "Install Chromium, or set CHROMIUM to its path."
  export CHROMIUM
}

# WebKitGTK's driver and the screen in memory are for Linux alone.
need_other_browsers() {
  { has WebKitWebDriver && has Xvfb && { has firefox-esr || has firefox; }; } ||
    from_apt firefox-esr webkit2gtk-driver xvfb libgl1-mesa-dri libegl1 libgles2 ||
    give_up "Install Firefox, WebKitGTK's WebDriver and Xvfb."
  has geckodriver || from_conda geckodriver geckodriver || give_up "Install geckodriver."
}

# Runs functions side by side, since a linker leaves all cores but one idle. Fails, once all have ended, if any has.
together() {
  local job logs failed=() processes=()
  logs=$(mktemp -d)
  # A script's background jobs ignore Ctrl+C.
  trap 'kill 0' INT
  for job; do
    ("$job" 2>&1 | tee "$logs/$job" | while IFS= read -r line || [ "$line" ]; do echo "$job | $line"; done) &
    processes+=("$!:$job")
  done
  for job in "${processes[@]}"; do wait "${job%:*}" || failed+=("${job#*:}"); done
  trap - INT
  # The cause is repeated at the end, where the other jobs' output does not bury it.
  for job in ${failed[@]+"${failed[@]}"}; do printf '\n== The end of %s\n' "$job" && tail -n 100 "$logs/$job"; done
  rm -r "$logs"
  [ ${#failed[@]} = 0 ] || give_up "Failed: ${failed[*]}"
}

# Leaving a crate out of the build would change its neighbours' features, and compile them again.
cargo_workspace() { nice -n 19 cargo "$1" --locked --workspace --exclude roadlens-view --exclude roadlens-bindings "${@:2}"; }

cargo_test() { cargo_workspace test "$@"; }
