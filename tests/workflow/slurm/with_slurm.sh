#!/usr/bin/env bash
# with_slurm.sh COMMAND...: run a command beside a one-node Slurm, and stop that Slurm when the command ends.
# Needs root. The daemons have their own network (loopback only), mounts and process ids, so they
# neither see nor disturb a Slurm that the machine already has.
set -euo pipefail

if [ -z "${IN_SLURM_NAMESPACES:-}" ]; then
    IN_SLURM_NAMESPACES=1 exec unshare --net --mount --pid --fork --kill-child --mount-proc bash "$0" "$@"
fi

ip link set lo up
ip address add 127.0.0.2/8 dev lo # Slurm resolves names only if there is an address besides 127.0.0.1
mkdir -p /run/munge
for folder in /etc/slurm /etc/munge /run/munge; do mount -t tmpfs -o mode=755 none "$folder"; done
state=/etc/slurm/state
mkdir -p $state/controller $state/node

node=$(hostname -s)
cat >/etc/slurm/slurm.conf <<CONFIG
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
KillWait=2
ReturnToService=2
NodeName=$node NodeAddr=127.0.0.1 CPUs=16 RealMemory=64000
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
CONFIG

mungekey --create --keyfile /etc/munge/munge.key
munged --force --log-file $state/munged.log --seed-file $state/munged.seed 2>/dev/null
slurmctld -D >$state/slurmctld.log 2>&1 &
slurmd -D >$state/slurmd.log 2>&1 &

for _ in $(seq 120); do
    if [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; then
        "$@"
        exit # this is the namespace's first process, so the daemons end with it
    fi
    sleep 0.25
done
cat $state/*.log >&2
exit 1
