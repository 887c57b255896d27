import logging
import resource
import signal
import socket
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import OperationalError, connection
from waitress.server import create_server

from newdawn.config.embedded import start_celery
from newdawn.config.proxy import proxy_options
from newdawn.games.models import Game
from newdawn.hosting import isolation
from newdawn.hosting.management.base import between, migrate, replacing
from newdawn.hosting.setup.demos import create_demo
from newdawn.web.limits import queues

logger = logging.getLogger(__name__)

# Waitress stores a body before Django sees it. This is above Django's limit, whose refusal is the clearer.
MAX_BODY_BYTES = 32 * 2**20
MAX_CONNECTIONS = 3000
# Waitress may keep a connection's request and its answer in a file each.
FILES_A_CONNECTION = 3
# A thread only waits for a child process. There are enough for full queues, and some to refuse the rest.
THREADS = queues.ORDINARY.server.in_hand + queues.HEAVY.server.in_hand + 32


class Command(BaseCommand):
    help = "Migrates, then serves the site. With no REDIS_URL, it runs the worker and beat too."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--port", type=between(0, 65535), default=8000, help="the port to listen on (default: 8000)"
        )
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on (default: loopback)"
        )
        parser.add_argument("--first-game", action="store_true", help="make a game if there is none yet")

    def handle(self, *, host: str, port: int, first_game: bool, **options: Any) -> None:
        with ExitStack() as held:
            if connection.vendor == "sqlite":
                _lock_database(held)
            self._serve(_listen(host, port), first_game)

    def _serve(self, listener: socket.socket, first_game: bool) -> None:
        _migrate_when_reachable()
        if first_game and not Game.objects.exists():
            self._make_first_game()
        isolation.warm_up()
        server = create_server(
            get_internal_wsgi_application(),
            sockets=[listener],
            max_request_body_size=MAX_BODY_BYTES,
            threads=THREADS,
            connection_limit=_allow_connections(),
            asyncore_use_poll=True,
            **proxy_options(),
        )
        if not settings.REDIS_URL:
            start_celery()

        host, port = listener.getsockname()[:2]
        own = f"http://{f'[{host}]' if ':' in host else host}:{port}"
        address = settings.NEWDAWN_URL or f"http://127.0.0.1:{port}"
        self.stdout.write(
            f"New Dawn is at {address}/ and keeps its files in {settings.NEWDAWN_HOME}\n"
            f"It listens on {own} until you press Ctrl-C."
        )
        self.stdout.flush()
        # Waitress finishes the requests in hand on Ctrl-C, and so should it when a supervisor stops it.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        server.run()

    def _make_first_game(self) -> None:
        logins = create_demo(Game(name="First game", runs_when_ready=True), factions=6, humans=1).describe()
        if self.stdout.isatty():
            self.stdout.write(logins)
            self.stdout.write("Sign in as the player, or as the GM. Keep these: they are not shown again.")
            return
        # The output may be a log that other people read.
        file = settings.NEWDAWN_HOME / "first-game.txt"
        with replacing(file) as temporary:
            temporary.write_text(logins, "utf-8")
        self.stdout.write(f"The logins to your first game, as its player and as its GM, are in {file}")


def _migrate_when_reachable() -> None:
    """PostgreSQL may still be starting, as it is after a reboot. Any other failure ends the command."""
    said = None
    while True:
        try:
            return migrate()
        except OperationalError as error:
            if connection.vendor == "sqlite" or (connection.connection and connection.is_usable()):
                raise
            if str(error) != said:
                logger.warning("Waiting for the database: %s", error)
            said = str(error)
        connection.close()
        time.sleep(1)


def _lock_database(held: ExitStack) -> None:
    """A second server would take the first one's turns for lost. The system unlocks it if this one dies."""
    database = Path(connection.settings_dict["NAME"]).resolve()
    lock = held.enter_context(database.with_name(f"{database.name}.serve.lock").open("w"))
    if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
        raise CommandError(f"Another server is using {database}. Stop it, or set another NEWDAWN_HOME.")


def _allow_connections() -> int:
    """Raises this process's limit on open files, and returns how many connections that allows."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS * FILES_A_CONNECTION
    files = max(soft, wanted if hard == resource.RLIM_INFINITY else min(wanted, hard))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return min(MAX_CONNECTIONS, files // FILES_A_CONNECTION)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise CommandError(f"Cannot listen on port {port} of {host}: {error}. Try another --port.") from error
