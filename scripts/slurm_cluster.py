"""A Slurm cluster of one machine, which listens on loopback and keeps all it has in one folder."""

import contextlib
import getpass
import ipaddress
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

PROGRAMS = ["munged", "slurmctld", "slurmd", "sbatch", "scancel", "scontrol", "sinfo", "squeue"]
SEARCH_PATH = os.environ.get("PATH", "") + ":/usr/sbin:/usr/bin"

# The node claims four CPUs whatever it has, so that tasks run side by side on any machine.
CONFIGURATION = """\
ClusterName=grader
SlurmctldHost={host}({address})
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge.socket,cred_expire=5
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeHostname={host} NodeAddr={address} CPUs=4 RealMemory=16000
PartitionName=all Nodes=node Default=YES State=UP
"""


class Unavailable(Exception):
    """This machine cannot run the cluster."""


def wait_until(what: str, condition: Callable[[], object], seconds: float = 300) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting until {what}")
        time.sleep(0.1)


def own_address() -> str:
    """The daemons listen on the address of the machine's name, whatever they are told."""
    name = socket.gethostname()
    for line in Path("/etc/hosts").read_text().splitlines():
        address, *names = line.partition("#")[0].split() or [""]
        if name in names and "." in address:
            if not ipaddress.ip_address(address).is_loopback:
                break
            return address
    raise Unavailable(f"/etc/hosts does not put {name} on loopback, where Slurm must stay")


def free_ports(address: str) -> list[int]:
    with socket.create_server((address, 0)) as one, socket.create_server((address, 0)) as other:
        return [one.getsockname()[1], other.getsockname()[1]]


def listening_addresses(ports: list[int]) -> set[str]:
    """As the kernel lists them: in hexadecimal, with an IPv4 address's first number last."""
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6")]
    rows = [line.split() for table in tables if table.exists()
            for line in table.read_text().splitlines()[1:]]
    places = [row[1].split(":") for row in rows if row[3] == "0A"]
    return {address for address, port in places if int(port, 16) in ports}


class Cluster:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(("SLURM", "SBATCH", "SQUEUE", "SCANCEL"))}
        self.environment.update(SLURM_CONF=str(folder / "slurm.conf"), PATH=SEARCH_PATH)

    def run(self, *command: object) -> str:
        return subprocess.run([str(word) for word in command], env=self.environment, check=True,
                              stdout=subprocess.PIPE, text=True).stdout.strip()

    def state(self, job: str) -> str:
        return self.run("squeue", "--noheader", "--states=all", "--format=%T", f"--jobs={job}")

    def is_idle(self) -> bool:
        try:
            return self.run("sinfo", "--noheader", "--format=%t") == "idle"
        except subprocess.CalledProcessError:  # The controller is not answering yet.
            return False

    def drain(self) -> None:
        self.run("scancel", f"--user={getpass.getuser()}")
        wait_until("no job is left", lambda: not self.run("squeue", "--noheader"))

    @contextlib.contextmanager
    def daemon(self, *command: str) -> Iterator[None]:
        with (self.folder / f"{command[0]}.log").open("w") as log, subprocess.Popen(
                command, env=self.environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                start_new_session=True) as process:
            try:
                yield
            finally:
                process.terminate()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(30)
                process.kill()


@contextlib.contextmanager
def running_cluster(folder: Path) -> Iterator[Cluster]:
    """Starts the daemons, and at the end cancels what jobs are left and stops them."""
    if missing := [name for name in PROGRAMS if not shutil.which(name, path=SEARCH_PATH)]:
        raise Unavailable(f"there is no {missing[0]}: install munge slurmctld slurmd slurm-client")
    address = own_address()
    ports = free_ports(address)
    for name in ("state", "spool"):
        (folder / name).mkdir(parents=True)
    (folder / "slurm.conf").write_text(CONFIGURATION.format(
        host=socket.gethostname().partition(".")[0], address=address, ports=ports,
        user=getpass.getuser(), folder=folder))
    # Nothing here uses control groups, but slurmd stops if it is left to look for them and fails.
    (folder / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
    (folder / "munge.key").touch(mode=0o600)
    (folder / "munge.key").write_bytes(os.urandom(128))

    cluster = Cluster(folder)
    with contextlib.ExitStack() as stack:
        # Without --force it refuses a socket that other users cannot reach.
        stack.enter_context(cluster.daemon(
            "munged", "--foreground", "--force", f"--socket={folder}/munge.socket",
            *(f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed"))))
        wait_until("munged is up", (folder / "munge.socket").exists, 60)
        stack.enter_context(cluster.daemon("slurmctld", "-D"))
        stack.enter_context(cluster.daemon("slurmd", "-D", "-N", "node"))
        wait_until("the node is up", cluster.is_idle, 60)
        if listening_addresses(ports) != {socket.inet_aton(address)[::-1].hex().upper()}:
            raise Unavailable(f"Slurm does not keep to {address}")
        stack.callback(cluster.drain)
        yield cluster
