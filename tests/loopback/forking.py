"""Starts a bot as a fork of a process that has imported it already, which saves a test most of a second."""

import asyncio
import multiprocessing
import os
import runpy
import signal
import sys
from contextlib import suppress

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.loopback.warm"])
_LONGEST_LINE = 64 << 20


def _run(command, environment, folder, pipes):
    """Becomes what `python script arguments` would be, with the `sitecustomize` of its PYTHONPATH."""
    for number, pipe in enumerate(pipes):
        os.dup2(pipe.fileno(), number)
        pipe.close()
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.orig_argv = [*map(str, command)]
    sys.argv = sys.orig_argv[1:]
    runpy.run_path(f"{environment['PYTHONPATH']}/sitecustomize.py")
    runpy.run_path(sys.argv[0], run_name="__main__")


async def _reader(pipe):
    reader = asyncio.StreamReader(_LONGEST_LINE)
    await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), pipe)
    return reader


class ForkedProcess:
    """As much of `asyncio.subprocess.Process` as the tests use. Nothing can be typed into it."""

    def __init__(self, process, stdin, stdout, stderr):
        self._process = process
        self.pid = process.pid
        self.stdin, self.stdout, self.stderr = stdin, stdout, stderr

    @classmethod
    async def start(cls, command, environment, folder):
        (its_input, stdin), (stdout, its_output), (stderr, its_log) = (_FORKS.Pipe(False) for _ in range(3))
        its_ends = (its_input, its_output, its_log)
        process = _FORKS.Process(target=_run, args=(command, environment, folder, its_ends))
        process.start()
        for end in its_ends:
            end.close()
        return cls(process, stdin, await _reader(stdout), await _reader(stderr))

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        return self.returncode

    def send_signal(self, number):
        with suppress(ProcessLookupError):
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)
