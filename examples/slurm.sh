#!/usr/bin/env bash
# sbatch examples/slurm.sh recipe=paper_prompt4 data.root=/shared/SA-BENCH output_dir=/shared/run cache.dir=/shared/cache
# Submitting it again resumes the run.
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=32
#SBATCH --requeue
set -euo pipefail

first_node=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | sed -n 1p)
srun --kill-on-bad-exit torchrun --nnodes "$SLURM_NNODES" --nproc-per-node gpu \
    --rdzv-backend c10d --rdzv-endpoint "$first_node:29500" --rdzv-id "$SLURM_JOB_ID" \
    -m sa_iqa train "$@"
