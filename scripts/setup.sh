# shellcheck shell=bash
# Finds or installs the tools that ./dev needs. What it cannot install, it names.

WASM=wasm32-unknown-unknown
OLDEST_RUST=95
CONDA_RUST=1.96.0
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/trowel

has() { command -v "$1" >/dev/null; }

missing() {
  printf './dev needs %s. Install it, and run ./dev again:\n\n    %s\n\n' "$1" "$2" >&2
  exit 1
}

# Installs Debian packages if that needs no password; else says how to. $1 names them, $2 is the Homebrew command.
install_system() {
  local what=$1 brew=$2 become=()
  shift 2
  [[ $(uname) == Darwin ]] && missing "$what" "$brew"
  has apt-get || missing "$what" "your system's packages for: $*"
  if [[ $EUID != 0 ]]; then
    sudo -n true 2>/dev/null || missing "$what" "sudo apt-get install $*"
    become=(sudo)
  fi
  echo "Installing $what" >&2
  "${become[@]}" apt-get update -qq >&2
  "${become[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >&2
}

rust_is_new_enough() { has rustc && (($(rustc --version | cut -d. -f2) >= OLDEST_RUST)); }
rust_is_ready() { rust_is_new_enough && [[ -d $(rustc --print target-libdir --target $WASM) ]]; }

need_rust() {
  has cc || install_system "a C compiler" "xcode-select --install" build-essential
  rust_is_ready && return
  local own=$CACHE/rust-$CONDA_RUST
  if [[ ! -x $own/bin/cargo ]]; then
    rust_is_new_enough && has rustup && rustup target add $WASM 2>/dev/null && return
    has micromamba || missing "Rust 1.$OLDEST_RUST or newer with the wasm target (see https://rustup.rs)" \
      "rustup update stable && rustup target add $WASM"
    echo "Installing Rust $CONDA_RUST with the wasm target in $own" >&2
    micromamba create --yes --quiet --prefix "$own" --channel conda-forge "rust=$CONDA_RUST" "rust-std-$WASM=$CONDA_RUST" >&2
  fi
  export PATH=$own/bin:$PATH
  # The C libraries are built by the system's compiler, so it has to link them too.
  export "CARGO_TARGET_$(rustc --print host-tuple | tr 'a-z-' 'A-Z_')_LINKER=cc"
}

need_node_packages() {
  has npm || install_system "Node.js" "brew install node" nodejs npm
  (($(node --print 'parseInt(process.versions.node)') >= 20)) || missing "Node.js 20 or newer" "see https://nodejs.org/en/download"
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || (cd "$1" && npm ci --silent)
}

need_python_packages() {
  local environment=$CACHE/python
  has python3 || install_system "Python" "brew install python" python3 python3-venv
  [[ -x $environment/bin/pip ]] || python3 -m venv "$environment"
  "$environment/bin/pip" install --quiet --disable-pip-version-check --requirement "$1"
  export PATH=$environment/bin:$PATH
}

find_chromium() {
  local name
  for name in "${TROWEL_CHROMIUM:-}" chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" && return
  done
}

need_chromium() {
  find_chromium >/dev/null || install_system "Chromium" "brew install --cask google-chrome" chromium
  TROWEL_CHROMIUM=$(find_chromium)
  export TROWEL_CHROMIUM
}

find_postgres() {
  local initdb
  for initdb in /usr/lib/postgresql/*/bin/initdb "$(command -v initdb)"; do
    [[ -x $initdb ]] && dirname "$initdb" && return
  done
}

# Starts a throw-away PostgreSQL on a socket in a temporary folder, unless TROWEL_TEST_POSTGRES names a server.
start_postgres() {
  [[ -n ${TROWEL_TEST_POSTGRES:-} ]] && return
  find_postgres >/dev/null || install_system "PostgreSQL" "brew install postgresql" postgresql
  postgres_bin=$(find_postgres)
  postgres_folder=$(mktemp -d /tmp/trowel-postgres.XXXXXX)
  # PostgreSQL refuses to run as root.
  as_owner=(env)
  if [[ $EUID == 0 ]]; then
    chown nobody "$postgres_folder"
    as_owner=(runuser -u nobody -- env -C /)
  fi
  trap stop_postgres EXIT
  "${as_owner[@]}" "$postgres_bin/initdb" --pgdata "$postgres_folder/data" --username trowel --auth trust --encoding UTF8 --no-locale --no-sync >/dev/null
  "${as_owner[@]}" "$postgres_bin/pg_ctl" start --pgdata "$postgres_folder/data" --log "$postgres_folder/log" --silent \
    --options "-k $postgres_folder -c listen_addresses= -c max_connections=300"
  export TROWEL_TEST_POSTGRES="postgres://trowel@localhost/postgres?host=$postgres_folder"
}

stop_postgres() {
  "${as_owner[@]}" "$postgres_bin/pg_ctl" stop --pgdata "$postgres_folder/data" --mode immediate --silent || true
  rm -rf "$postgres_folder"
}
