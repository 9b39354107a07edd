#!/usr/bin/env bash
# One task of slurm-grade's array: shard.sbatch N FOLDER COMMAND...
# A task that is requeued goes on from the students that it had finished.
#SBATCH --job-name=grade
#SBATCH --cpus-per-task=8
#SBATCH --mem-per-cpu=1G
#SBATCH --time=2:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

# Not every cluster binds a task to its CPUs, so the grader is told how many it has.
exec "${@:3}" --shard "$SLURM_ARRAY_TASK_ID/$1" -o "$2/$SLURM_ARRAY_TASK_ID-of-$1" \
  --jobs "$SLURM_CPUS_PER_TASK"
