from typing import Any

from django.core.management import BaseCommand

from newdawn.config.chores import start_chores
from newdawn.config.management.base import require_redis, run_celery


class Command(BaseCommand):
    help = "Runs Celery beat, which has a worker look for due turns. It also sends notices and indexes."
    requires_system_checks: list[str] = []

    def handle(self, **options: Any) -> None:
        require_redis()
        start_chores()
        run_celery("beat")
