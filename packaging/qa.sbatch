#!/usr/bin/env bash
# Checks a delivery as a Slurm job array, and merges the shards once all have ended:
#
#   qa.sbatch [options of sbatch] SHARDS RESULTS PATH... [flags of burstlens qa]
#
# Run it on the login node, where it submits itself. All nodes must see the paths and RESULTS. Options such as
# --cpus-per-task=8 and --gres=gpu:1, or Slurm's own variables such as SBATCH_PARTITION, choose a shard's resources. The
# merge gets the same, but one CPU and no GPU, and then the options in BURSTLENS_MERGE_OPTIONS. BURSTLENS names the
# program. The same line takes up a run that was cut short.
#SBATCH --job-name=burstlens-qa
set -euo pipefail

# Says whether this option of sbatch is followed by a word that is its value.
takes_next_word() {
    case $1 in
    --*=* | -[!-]?* | -[HkOQsvW]) return 1 ;;
    --contiguous | --exclusive | --get-user-env | --hold | --ignore-pbs | --nice | --no-kill | --no-requeue) return 1 ;;
    --overcommit | --oversubscribe | --parsable | --propagate | --quiet | --reboot | --requeue) return 1 ;;
    --spread-job | --test-only | --use-min-nodes | --verbose | --wait) return 1 ;;
    esac
}

# Says whether this option asks for GPUs, several CPUs or an array, which the merge has no use for.
is_for_shards_only() {
    case ${1%%=*} in
    -G* | --gres* | --gpu* | --*-per-gpu | --tres-*) return 0 ;;
    -c* | --cpus-per-task | --mincpus | --exclusive | -a* | --array) return 0 ;;
    esac
    return 1
}

stage=submit
if [[ ${1:-} == --measure || ${1:-} == --merge ]]; then
    stage=$1
    shift
fi
shard_options=()
merge_options=()
while [[ ${1:-} == -?* && $1 != -- ]]; do
    option=("$1")
    if (($# > 1)) && takes_next_word "$1"; then option+=("$2"); fi
    shard_options+=("${option[@]}")
    is_for_shards_only "$1" || merge_options+=("${option[@]}")
    shift ${#option[@]}
done
[[ ${1:-} != -- ]] || shift
if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "Usage: qa.sbatch [options of sbatch] SHARDS RESULTS PATH... [flags of burstlens qa]" >&2
    exit 2
fi
program=${BURSTLENS:-burstlens}

case $stage in
--measure)
    exec "$program" qa "${@:3}" -o "$2" --shard "$SLURM_ARRAY_TASK_ID/$1" \
        --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}"
    ;;
--merge)
    exec "$program" qa -o "$2" --merge
    ;;
submit)
    mkdir -p "$2/logs"
    # What an earlier run's shards left must not stand in for one that fails now. Their measured items stay.
    rm -f "$2"/shards/*.json
    array=$(sbatch --output="$2/logs/shard-%a.log" "${shard_options[@]}" --parsable --array="1-$1" "$0" --measure "$@")

    unset "${!SBATCH_GRES@}" "${!SBATCH_GPU@}" "${!SBATCH_TRES@}" SBATCH_{CPUS,MEM,NTASKS}_PER_GPU SBATCH_EXCLUSIVE
    read -ra own_options <<<"${BURSTLENS_MERGE_OPTIONS:-}"
    # After any outcome, so that the merge names a shard that is missing.
    merge=$(sbatch "${merge_options[@]}" --output="$2/logs/merge.log" "${own_options[@]}" --parsable \
        --dependency="afterany:${array%%;*}" "$0" --merge "$@")
    echo "The shards are job ${array%%;*}, and the merge is job ${merge%%;*}."
    ;;
esac
