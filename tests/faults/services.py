"""A PostgreSQL and a Redis of the storm's own, since it stops and flushes them."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def postgres_programs():
    """Their folder, if there is one. Debian keeps them off PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="newdawn-storm-")), free_port()
        self.url = f"postgres://newdawn@127.0.0.1:{self.port}/postgres"
        # It refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "newdawn", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()

    def start(self):
        # Only processes are killed here, never the machine, so what was written need not reach the disk.
        self._run("pg_ctl", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off", "start")

    def stop(self):
        """As in a crash: with no checkpoint, so it must recover from its log."""
        if (self.folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "-m", "immediate", "stop")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [postgres_programs() / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self, folder):
        self.socket, self.port = Path(tempfile.mkdtemp(prefix="newdawn-storm-")) / "redis", free_port()
        self.url, self.folder = f"redis://127.0.0.1:{self.port}/0", folder
        self.start()

    def start(self):
        where = ["--bind", "127.0.0.1", "--port", str(self.port), "--unixsocket", self.socket]
        self.socket.unlink(missing_ok=True)
        self.process = subprocess.Popen(
            ["redis-server", *where, "--save", ""], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        while not self.socket.exists():
            assert self.process.poll() is None, "Redis did not start."
            time.sleep(0.02)

    def flush(self):
        """By its private socket, which no other Redis can be behind."""
        with redis.Redis(unix_socket_path=str(self.socket)) as client:
            client.flushall()

    def stop(self):
        self.process.kill()
        self.process.wait()

    def remove(self):
        self.stop()
        shutil.rmtree(self.socket.parent)
