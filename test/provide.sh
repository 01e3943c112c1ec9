# What the scripts of the tests share. Those of `make test-full` install the programs that they need.

fail() { echo "check: $*" >&2; exit 1; }
skip() { echo "skipped: $*"; exit 77; }

# said TEXT: the file `log` has it.
said() { grep -qF -- "$1" log || fail "expected '$1'"; }

provide_packages() {
  "$root/utils/setup" packages "$@" || skip "install $*"
}

# provide_from_conda FOLDER WORD...
provide_from_conda() {
  [[ ! -d $1/conda-meta ]] || return 0
  command -v micromamba >/dev/null || skip "install micromamba, which fetches ${*:2}"
  micromamba create -qy -p "$1" -c conda-forge "${@:2}" || { rm -rf "$1"; fail "could not fetch ${*:2}"; }
}
