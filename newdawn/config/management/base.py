from django.conf import settings
from django.core.management import CommandError

from newdawn.config.celery import app


def require_redis() -> None:
    if not settings.REDIS_URL:
        raise CommandError("Set REDIS_URL first. Without Redis, `newdawn serve` is its own worker and beat.")


def run_celery(*arguments: str) -> None:
    require_redis()
    app.start(["--quiet", *arguments])
