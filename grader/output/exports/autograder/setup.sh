#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image in which it grades. It ends by grading the
# reference, so that a broken image fails here, and not on a student's work.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")"
root=$(dirname "$PWD")
gcc='' packages=() libraries=()
# shellcheck source=/dev/null
source settings.sh

install_missing() {
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

install_missing "g++-$gcc" binutils patchelf python3 util-linux "${packages[@]}"
for script in extra/*.sh; do
  (cd extra && bash "../$script")
done
for library in "${libraries[@]}"; do
  /usr/bin/python3 -c 'import sys; __import__(sys.argv[1])' "$library" &>/dev/null ||
    install_missing "python3-${library,,}"
done

# The program brings its own libraries, down to the C library, which may be newer than this system's.
home=$root/grader
rm -rf "$home"
cp -R grader "$home"
chmod -R a+rX "$home"
loader=$home/lib/system/$(basename "$(patchelf --print-interpreter "$home/bin/grader")")
chmod a+x "$loader"
for program in "$home/bin/grader" "$home/lib/grader/supervisor"; do
  chmod a+x "$program"
  patchelf --print-interpreter "$program" &>/dev/null || continue # It is static.
  patchelf --set-interpreter "$loader" "$program"
  patchelf --force-rpath --set-rpath "$home/lib/system" "$program"
done
ln -s "/usr/bin/g++-$gcc" "$home/bin/g++"

trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT
export PATH=$home/bin:/usr/bin:/bin
grader --version
if [[ -f with_reference.json ]]; then
  cp -R assignment reference "$trial"
  cp with_reference.json "$trial/assignment/assignment.json"
  grader verify "$trial/assignment" --cache "$trial/cache"
  rm -r reference with_reference.json
fi
