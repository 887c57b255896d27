from typing import Any

from django.core.management import BaseCommand

from newdawn.config.management.base import require_redis, run_celery
from newdawn.hosting.courier import start_courier


class Command(BaseCommand):
    help = "Runs Celery beat, which has a worker look for due and stalled turns, and sends the notices."

    def handle(self, **options: Any) -> None:
        require_redis()
        start_courier()
        run_celery("beat")
