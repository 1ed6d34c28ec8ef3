"""Warm starts: each job is a fork of one process that has imported the libraries already.

A job still has a process of its own, and imports the project's modules itself, so it runs and records the
code that is on the disk when it starts.
"""

import atexit
import json
import multiprocessing
import os
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from phasescout.workflow.code import read_ahead
from phasescout.workflow.preloading import preload

FEWEST_JOBS = 10
"""Loading all libraries costs about as much as this many jobs save."""
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "GOTO", "OPENBLAS", "MKL", "NUMEXPR")}
"""What Snakemake sets for a job with one thread. The libraries read it when they are imported."""
LONGEST_MESSAGE = 65536


def pays_off(jobs: int) -> bool:
    """On macOS, the system's libraries are not safe to use after a fork."""
    return sys.platform == "linux" and jobs >= FEWEST_JOBS


class WarmStarter:
    """Any number of threads may call `run` at once."""

    def __init__(self) -> None:
        self._channel, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            command = [sys.executable, "-P", "-m", __name__, str(theirs.fileno())]
            self._server = subprocess.Popen(command, pass_fds=[theirs.fileno()], env=os.environ | ONE_THREAD)
        atexit.register(self.close)

    def run(self, script: str, scratch_folder: str) -> None:
        """As `python script`, with this TMPDIR. Raises `CalledProcessError` if that fails."""
        request = json.dumps([script, scratch_folder]).encode()
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                socket.send_fds(self._channel, [request], [theirs.fileno()])
            answer = ours.recv(LONGEST_MESSAGE)
        if not answer:
            raise ChildProcessError("The process that starts the jobs was stopped. Run the command again.")
        if exit_code := int(answer):
            raise subprocess.CalledProcessError(exit_code, [sys.executable, script])

    def close(self) -> None:
        """Waiting also makes the jobs' CPU time count as this process's, for `time` and the benchmark."""
        self._channel.close()
        self._server.wait()


def serve(channel: socket.socket) -> None:
    """Start a job for each request and answer with its exit code, until the channel closes and all end."""
    running: dict[int, tuple[BaseProcess, socket.socket]] = {}
    listening = [channel.fileno()]
    while listening or running:
        for ready in wait([*listening, *running]):
            if ready in running:
                _answer(*running.pop(ready))
                continue
            request, descriptors, *_ = socket.recv_fds(channel, LONGEST_MESSAGE, 1)
            if not request:
                listening = []
                continue
            job = multiprocessing.get_context("fork").Process(target=_run, args=json.loads(request))
            job.start()
            running[job.sentinel] = job, socket.socket(fileno=descriptors[0])


def _answer(job: BaseProcess, caller: socket.socket) -> None:
    job.join()
    with caller, suppress(BrokenPipeError):  # Snakemake was killed
        caller.send(str(job.exitcode).encode())
    job.close()


def _run(script: str, scratch_folder: str) -> None:
    os.environ["TMPDIR"] = tempfile.tempdir = scratch_folder
    runpy.run_path(script, run_name="__main__")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    read_ahead()
    preload()
    serve(socket.socket(fileno=int(sys.argv[1])))
