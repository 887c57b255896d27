from django.conf import settings
from django.core.management import CommandError

from newdawn.config.celery import app


def run_celery(*arguments: str) -> None:
    if not settings.REDIS_URL:
        raise CommandError("Set REDIS_URL first. Without Redis, `newdawn serve` is its own worker and beat.")
    app.start(["--quiet", *arguments])
