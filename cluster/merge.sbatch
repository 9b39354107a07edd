#!/usr/bin/env bash
# The job that follows slurm-grade's array: merge.sbatch N FOLDER COMMAND...
# If a shard fails, this job is cancelled, and does not wait for ever.
#SBATCH --job-name=merge
#SBATCH --cpus-per-task=8
#SBATCH --mem-per-cpu=1G
#SBATCH --time=1:00:00
#SBATCH --requeue
#SBATCH --kill-on-invalid-dep=yes
set -euo pipefail

folders=()
for ((index = 1; index <= $1; index++)); do
  folders+=("$2/$index-of-$1")
done
exec "${@:3}" "${folders[@]}"
