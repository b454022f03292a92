# Finds each tool on PATH, or installs it in this clone's .tools. The other scripts source this.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

TOOLS=$PWD/.tools
WASM=wasm32-unknown-unknown
TRUNK=0.22.1
BINARYEN=version_132
NODE=v26.15.1
export TRUNK_SKIP_VERSION_CHECK=true

for folder in "$TOOLS"/*/bin "$TOOLS/bin"; do PATH=$folder:$PATH; done

has() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 1
}

use() {
  PATH=$1:$PATH
  hash -r
}

# from_conda NAME PACKAGE...: fails where there is no conda.
from_conda() {
  local conda prefix=$TOOLS/$1
  shift
  for conda in micromamba mamba conda; do
    has $conda || continue
    echo "Installing $* with $conda" >&2
    $conda create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return 1
    use "$prefix/bin"
    return
  done
  return 1
}

# from_apt PACKAGE...: fails unless this is Debian and we are root. Nothing here asks for a password.
from_apt() {
  [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release || return 1
  echo "Installing $* with apt" >&2
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# download NAME URL: unpacks an archive that holds one folder with a bin in it.
download() {
  echo "Downloading $2" >&2
  mkdir -p "$TOOLS/$1"
  curl -fsSL "$2" | tar -xz --strip-components=1 -C "$TOOLS/$1"
  use "$TOOLS/$1/bin"
}

# from_cargo CRATE VERSION. Light optimisation halves the wait.
from_cargo() {
  echo "Building $1 $2, once; this takes a few minutes" >&2
  CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off \
    cargo install "$1" --version "$2" --locked --root "$TOOLS"
  use "$TOOLS/bin"
}

# Cargo itself refuses a release older than `rust-version`.
need_rust() {
  has rustup || fail "Rust is needed: install it from https://rustup.rs"
  [ -d "$(rustc --print target-libdir --target $WASM)" ] || rustup target add $WASM
}

need_node() {
  if ! { has npm && node -e 'process.exit(parseInt(process.versions.node) < 26 ? 1 : 0)'; }; then
    local system
    system=$(uname -sm | tr 'A-Z ' 'a-z-' | sed 's/x86_64/x64/; s/aarch64/arm64/')
    download node "https://nodejs.org/dist/$NODE/node-$NODE-$system.tar.gz"
  fi
  # Its own `prepare` would build the site, which is for those who install it from git.
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --no-audit --no-fund
}

need_wasm_bindgen() {
  local locked
  locked=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  has wasm-bindgen-test-runner && [ "$(wasm-bindgen --version)" = "wasm-bindgen $locked" ] && return
  from_cargo wasm-bindgen-cli "$locked"
}

need_wasm_opt() {
  # Older versions corrupt wasm-bindgen's output. conda-forge has nothing newer.
  has wasm-opt && [ "$(wasm-opt --version | awk '{ print $3 }')" -ge 121 ] && return
  from_conda binaryen 'binaryen>=121' && return
  local system
  system=$(uname -m)-$(uname | sed 's/Darwin/macos/; s/Linux/linux/')
  download binaryen "https://github.com/WebAssembly/binaryen/releases/download/$BINARYEN/binaryen-$BINARYEN-$system.tar.gz"
}

need_build_tools() {
  need_rust
  need_node
  need_wasm_bindgen
  need_wasm_opt
  has trunk && [ "$(trunk --version)" = "trunk $TRUNK" ] || from_cargo trunk $TRUNK
}

# Native tests draw with Metal on macOS, and elsewhere with any Vulkan driver.
need_gpu_driver() {
  [ "$(uname)" = Darwin ] && return
  compgen -G '/usr/share/vulkan/icd.d/*.json' >/dev/null && return
  compgen -G '/etc/vulkan/icd.d/*.json' >/dev/null && return
  from_apt mesa-vulkan-drivers || fail "tests need a Vulkan driver, such as the package mesa-vulkan-drivers"
}

need_glslang() {
  has glslangValidator || from_apt glslang-tools || from_conda glslang glslang ||
    fail "tests need glslangValidator, from the package glslang-tools or glslang"
}

# Sets CHROMIUM and CHROMEDRIVER, unless they are set already.
need_chromium() {
  [ -n "${CHROMIUM:-}" ] && [ -n "${CHROMEDRIVER:-}" ] && return
  if has chromedriver || from_apt chromium chromium-driver fonts-dejavu-core fonts-dejavu-extra; then
    CHROMEDRIVER=$(command -v chromedriver)
    CHROMIUM=$(command -v chromium chromium-browser google-chrome | head -n 1) || true
  fi
  if [ -z "${CHROMIUM:-}" ]; then
    local install=(npx --yes @puppeteer/browsers@2 install --path "$TOOLS/chrome")
    CHROMIUM=$("${install[@]}" chrome@stable | tail -n 1 | cut -d ' ' -f 2-)
    CHROMEDRIVER=$("${install[@]}" chromedriver@stable | tail -n 1 | cut -d ' ' -f 2-)
  fi
  export CHROMIUM CHROMEDRIVER
}

need_ffmpeg() {
  has ffmpeg || from_apt ffmpeg || from_conda ffmpeg ffmpeg ||
    fail "tests need ffmpeg, to decode the videos that they export"
}

# Without it, its test is skipped.
want_nginx() {
  has nginx || from_apt nginx-light || from_conda nginx nginx || true
}

# These have no WebGL without a display. Where one cannot be had, its test is skipped.
want_firefox_and_webkit() {
  has firefox-esr && has WebKitWebDriver && has xvfb-run && return
  from_apt firefox-esr webkit2gtk-driver xvfb xauth libgl1-mesa-dri libegl1 || true
}
