#!/usr/bin/env bash
# Runs qa.sbatch with a stand-in for sbatch, which notes what each job asks for and runs it at once.
set -euo pipefail
script=$(cd "$(dirname "$0")/../.." && pwd)/packaging/qa.sbatch
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cat >sbatch <<'END'
#!/usr/bin/env bash
options=()
while [[ $1 != */qa.sbatch ]]; do options+=("$1") && shift; done
echo "${options[*]}" $(env | grep ^SBATCH_ | sort) >"${2#--}.asked"
SLURM_ARRAY_TASK_ID=2 SLURM_CPUS_ON_NODE=8 "$@" >"${2#--}.ran"
echo "41;cluster"
END
chmod +x sbatch
unset "${!SBATCH_@}" "${!SLURM_@}"
export PATH=$scratch:$PATH BURSTLENS=echo

expect() { diff - "$1" <<<"$2"; }
shards="--parsable --array=1-4"
merge="--output=out/logs/merge.log --parsable --dependency=afterany:41"

SBATCH_GRES=gpu:1 SBATCH_GPUS_PER_NODE=1 SBATCH_PARTITION=p "$script" 4 out data --neighbours 3
expect measure.asked "--output=out/logs/shard-%a.log $shards SBATCH_GPUS_PER_NODE=1 SBATCH_GRES=gpu:1 SBATCH_PARTITION=p"
expect merge.asked "$merge SBATCH_PARTITION=p"
expect measure.ran "qa data --neighbours 3 -o out --shard 2/4 --threads 8"
expect merge.ran "qa -o out --merge"

options=(-c 8 --gres=gpu:1 --requeue --gpus-per-task 1 -G1 --mem-per-gpu=4G -A lab --time 30)
"$script" "${options[@]}" 4 out data
expect measure.asked "--output=out/logs/shard-%a.log ${options[*]} $shards"
expect merge.asked "--requeue -A lab --time 30 $merge"
expect measure.ran "qa data -o out --shard 2/4 --threads 8"

BURSTLENS_MERGE_OPTIONS="-p cpu" "$script" --cpus-per-task=8 -- 4 out data
expect merge.asked "${merge/--parsable/-p cpu --parsable}"

status=0
"$script" -c 8 out data 2>/dev/null || status=$?
((status == 2))
