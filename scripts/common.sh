# What the scripts share. Sourcing it changes to the project's root.
# shellcheck shell=bash disable=SC2034

# $GRADER names a program to use in place of building one.
[[ ${GRADER:-} != */* ]] || GRADER=$(realpath -s -- "$GRADER")
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Debian 12's default Boost has no Process v2. Later releases' has.
boost=libboost-dev
if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then
  boost=libboost1.81-dev
fi

# Ubuntu's browsers are snaps, which apt cannot install in a container and which cannot read /tmp.
browser=(chromium firefox-esr)
if grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
  browser=()
fi

program_packages=(
  binutils cmake g++ ninja-build pkgconf python3 python3-networkx python3-pygame python3-yaml "$boost"
  libarchive-dev libcli11-dev libcpp-httplib-dev libelf-dev libfmt-dev libgtest-dev libicu-dev
  libkainjow-mustache-dev libpugixml-dev libseccomp-dev libssl-dev libutf8proc-dev nlohmann-json3-dev)
test_packages=(
  "${program_packages[@]}" "${browser[@]}" python3-jsonschema python3-pytest
  catch2 doctest-dev libgmock-dev
  cmark-gfm dpkg-dev file fish groff-base patch patchelf poppler-utils python3-venv zsh
  munge parallel slurm-client slurmctld slurmd)
lint_packages=("${test_packages[@]}" clang-format clang-tidy flake8 mypy shellcheck)

# The python3 on PATH may be a shim that lacks the distribution's modules.
python=/usr/bin/python3

build_folder=build

say() {
  printf '%s\n' "$@" >&2
}

usage() {
  say "usage: $*"
  exit 2
}

is_installed() {
  dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

# missing_among PACKAGE...: one a line. Where Boost.Process is a compiled library, as it is since
# 1.86, it has a package of its own.
missing_among() {
  local package wanted=("$@")
  if [[ " $* " == *" libboost-dev "* ]] && apt-cache show libboost-process-dev &>/dev/null; then
    wanted+=(libboost-process-dev)
  fi
  for package in "${wanted[@]}"; do
    is_installed "$package" || echo "$package"
  done
}

# install_missing PACKAGE...
install_missing() {
  if ! command -v apt-get >/dev/null; then
    say "There is no apt here, so nothing is installed. The equivalents of these Debian packages" \
      "are needed, with Boost 1.81 or later:" "  $*"
    return
  fi
  local missing=() as_root=()
  mapfile -t missing < <(missing_among "$@")
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Some packages are missing, and there is no sudo. Run this as root, then try again:" \
        "  apt-get update && apt-get install ${missing[*]}"
      exit 3
    fi
    as_root=(sudo)
  fi
  say "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  if [[ ${missing[*]} == *libboost1.81-dev* ]] && is_installed libboost1.74-dev; then
    say "This removes libboost1.74-dev and what depends on it: the two cannot be installed together."
  fi
  # One unreachable source fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get update -qq || say "Going on with the package lists that there are."
  mapfile -t missing < <(missing_among "$@")
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# configure [CMAKE_OPTION...]
configure() {
  local generator=()
  [[ -f $build_folder/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S . -B "$build_folder" --log-level=WARNING "${generator[@]}" "$@"
}

configure_with_tests() {
  configure -DGRADER_TESTS=ON -DPython3_EXECUTABLE="$python" "$@"
}

# build TARGET
build() {
  cmake --build "$build_folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$1"
}

# Builds the program and sets $GRADER, unless that is set already.
need_grader() {
  if [[ -z ${GRADER:-} ]]; then
    scripts/build
    GRADER=$PWD/build/bin/grader
  fi
}
