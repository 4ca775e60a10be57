#!/usr/bin/env bash
# Checks a delivery as a Slurm job array, and merges the shards once all have ended:
#
#   qa.sbatch SHARDS RESULTS PATH... [flags of burstlens qa]
#
# Run it on the login node, where it submits itself. All nodes must see the paths and RESULTS. Slurm's own variables, such as
# SBATCH_PARTITION, SBATCH_TIMELIMIT and SBATCH_GRES=gpu:1, choose the resources, and BURSTLENS names the program.
# The same line takes up a run that was cut short.
#SBATCH --job-name=burstlens-qa
set -euo pipefail

stage=submit
if [[ ${1:-} == --measure || ${1:-} == --merge ]]; then
    stage=$1
    shift
fi
if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "Usage: qa.sbatch SHARDS RESULTS PATH... [flags of burstlens qa]" >&2
    exit 2
fi
program=${BURSTLENS:-burstlens}

case $stage in
--measure)
    exec "$program" qa "${@:3}" -o "$2" --shard "$SLURM_ARRAY_TASK_ID/$1" --threads "${SLURM_CPUS_ON_NODE:-1}"
    ;;
--merge)
    exec "$program" qa -o "$2" --merge
    ;;
submit)
    mkdir -p "$2/logs"
    # What an earlier run's shards left must not stand in for one that fails now. Their measured items stay.
    rm -f "$2"/shards/*.json
    array=$(sbatch --parsable --array="1-$1" --output="$2/logs/shard-%a.log" "$0" --measure "$@")
    # After any outcome, so that the merge names a shard that is missing.
    merge=$(sbatch --parsable --dependency="afterany:${array%%;*}" --output="$2/logs/merge.log" "$0" --merge "$@")
    echo "The shards are job ${array%%;*}, and the merge is job ${merge%%;*}."
    ;;
esac
