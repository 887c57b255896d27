from typing import Any

from django.core.management import BaseCommand

from newdawn.config.management.base import run_celery


class Command(BaseCommand):
    help = "Runs Celery beat, which has a worker look for due and stalled turns every few seconds."

    def handle(self, **options: Any) -> None:
        run_celery("beat")
