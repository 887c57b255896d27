"""The `newdawn` command as an operator runs it."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import requests

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
# Only so that a fault ends the test. Nothing is expected to take nearly this long.
PATIENCE = 120


class Site:
    def __init__(self, home):
        home.mkdir(exist_ok=True)
        self.home = home
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
        self.env = inherited | {"NEWDAWN_HOME": str(home / "data")}
        # Compiling the project again would double the time that each process takes to start.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.command = MANAGE
        self.processes = []

    def run(self, *arguments):
        return subprocess.run(
            [*self.command, *arguments],
            env=self.env,
            cwd=self.home,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def start(self, *arguments):
        path = self.home / f"{len(self.processes)}.log"
        with path.open("w") as log:
            process = subprocess.Popen(
                [*self.command, *arguments],
                env=self.env,
                cwd=self.home,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        process.output = path.read_text
        self.processes.append(process)
        return process

    def serve(self, *arguments):
        server = self.start("serve", "--port", "0", *arguments)
        self.url = self.wait_for(lambda: re.search(r"is at (\S+)/ ", server.output()))[1]
        return server

    def call(self, method, route, token, **options):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "text/plain"}
        response = requests.request(
            method, f"{self.url}/api/v1/{route}", headers=headers, timeout=PATIENCE, **options
        )
        assert response.ok, response.text
        return response.json()

    def wait_for(self, condition, every=0.1):
        give_up = time.monotonic() + PATIENCE
        while not (found := condition()):
            crashed = any(process.poll() not in (None, 0, -signal.SIGKILL) for process in self.processes)
            assert time.monotonic() < give_up and not crashed, self.logs()  # noqa: PT018
            time.sleep(every)
        return found

    def turn(self, demo):
        return self.call("GET", f"games/{demo['game']}/", demo["gm"]["token"])["turn"]

    def wait_for_turn(self, demo, number, state="open"):
        def arrived():
            turn = self.turn(demo)
            return turn if (turn["number"], turn["state"]) == (number, state) else None

        return self.wait_for(arrived)

    def play(self, demo):
        """Runs the turn as its GM, and returns the next."""
        turn = self.turn(demo)
        self.call("POST", f"games/{demo['game']}/turns/{turn['id']}/resolve/", demo["gm"]["token"])
        return self.wait_for_turn(demo, turn["number"] + 1)

    def logs(self):
        return "\n".join(process.output() for process in self.processes)

    def stop(self):
        for process in self.processes:
            if process.poll() is None:
                # The group, because a worker has children.
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
