# What the recipes share: reading [OPTION...] N ASSIGNMENT SUBMISSIONS RESULTS [GRADE_OPTION...].
# Sourcing it sets:
#   engine_options  the leading options, for sbatch or parallel
#   count           N
#   shards          the folder in which shard I is I-of-N
#   grade           the command that grades, less --shard and -o
#   merge           the command that merges, less the shards
# shellcheck shell=bash disable=SC2034

refuse() {
  printf '%s\n' "$@" >&2
  exit 2
}

engine_options=()
while [[ ${1:-} == -* && $1 != --help ]]; do
  engine_options+=("$1")
  shift
done
if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  refuse "usage: $0 [--OPTION=VALUE...] N ASSIGNMENT SUBMISSIONS RESULTS [GRADE_OPTION...]"
fi
grader=$(command -v "${GRADER:-grader}") || refuse "$0: put grader on PATH, or name it in \$GRADER"
grader=$(realpath -s -- "$grader")

count=$1
shards=$(realpath -sm -- "$4")-shards
grade=("$grader" grade "$2" "$3" "${@:5}")
merge=("$grader" merge -o "$4")

shift 4
while (($#)); do
  case $1 in
    --lang) merge+=("$1" "${2:-}") ;;
    --lang=* | --drop-missing) merge+=("$1") ;;
    --dry-run | --fail-under*) refuse "$0: give $1 to grader grade, on the merged results" ;;
  esac
  shift
done
