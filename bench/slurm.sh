#!/bin/bash
# Runs the array job of docs/command-line.md on a Slurm of its own, on loopback. One task is killed
# and requeued, and the joined shards are compared with one whole run.
#   npm run build:cli && sudo bench/slurm.sh [PAGES]
# Needs Debian's slurm-wlm and munge. It leaves no file and no daemon behind.
set -euo pipefail
pages=${1:-1600}
repository=$(cd "$(dirname "$0")/.." && pwd)
node=$(hostname -s)
# Slurm listens on the address of the host's name.
if getent ahostsv4 "$(hostname)" | grep -qv '^127\.'; then
  echo "$(hostname) must resolve to a loopback address." >&2
  exit 1
fi

work=$(mktemp -d)
daemons=()
stop() {
  [ -z "${job:-}" ] || scancel --quiet "$job" || true
  for daemon in "${daemons[@]}"; do kill "$daemon" && wait "$daemon" || true; done
  rm -rf "$work"
}
trap stop EXIT
await() {
  for _ in $(seq 3000); do eval "$1" 2>/dev/null && return || sleep 0.1; done
  echo "Gave up waiting for: $1" >&2
  tail "$work"/*.log "$work"/slurm-*.out >&2
  exit 1
}

chmod 755 "$work"
mkdir "$work"/{bin,state,spool}
printf '#!/bin/sh\nexec %q %q "$@"\n' "$(command -v node)" "$repository/dist/cli/main.js" >"$work/bin/shinra-studio"
chmod +x "$work/bin/shinra-studio"
export PATH="$work/bin:$PATH" SLURM_CONF="$work/slurm.conf"
(cd "$repository" && node bench/corpus.ts "$work/JP-5" --pages "$pages" --labelled 20 --length 0.4)
cd "$work"
shinra-studio train JP-5 --encoder lite --out City.shinra-model >/dev/null 2>&1
sed -n '/^#!\/bin\/sh/,/^```/p' "$repository/docs/command-line.md" | sed '$d' >predict.sbatch

cat >slurm.conf <<END
ClusterName=loopback
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=26817
SlurmdPort=26818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket,cred_expire=10
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=4 RealMemory=8000
PartitionName=all Nodes=ALL Default=YES
END
mungekey --create --keyfile munge.key
munged --foreground --key-file munge.key --socket "$work/munge.socket" --pid-file munge.pid \
  --seed-file munge.seed >munge.log 2>&1 &
daemons=($!)
await '[ -S munge.socket ]'
slurmctld -D >slurmctld.log 2>&1 &
daemons=($! "${daemons[@]}")
slurmd -D >slurmd.log 2>&1 &
daemons=($! "${daemons[@]}")
await '[ "$(sinfo -h -o %T)" = idle ]'
echo "$(sinfo -V), listening on $(ss -Hltn 'sport = 26817 or sport = 26818' | awk '{print $4}' | xargs)"

job=$(sbatch --parsable predict.sbatch)
await "grep -qE '\"taken\":[0-9]{2}' shards/.City-1.json.partial/checkpoint.json"
task=$(squeue -h -j "${job}_1" -o %A)
for pid in $(scontrol listpids "$task" | awk 'NR > 1 {print $1}'); do
  if [ "$(ps -o comm= -p "$pid")" = node ]; then kill -KILL "$pid"; fi
done
await "[ \"\$(squeue -h -t all -j ${job}_1 -o %T)\" = FAILED ]"
[ ! -e shards/City-1.json ]
echo "Task 1 was killed, and has no output under its name."
scontrol requeue "${job}_1"
await "[ -z \"\$(squeue -h -j $job)\" ]"
squeue -t all -j "$job" -O JobArrayID,State,RestartCnt
grep Resuming "slurm-${job}_1.out"

shinra-studio predict JP-5 --model City.shinra-model --out whole.json 2>/dev/null
cmp <(sort shards/City-*.json) <(sort whole.json)
echo "The shards, joined, hold the $(wc -l <whole.json) records of one whole run."
