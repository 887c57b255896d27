import os

from django.conf import settings
from django.core.management import CommandError

from newdawn.config.celery import app


def require_redis() -> None:
    if not settings.REDIS_URL:
        raise CommandError("Set REDIS_URL first. Without Redis, `newdawn serve` is its own worker and beat.")


def run_celery(*arguments: str) -> None:
    require_redis()
    # Django's checks load every page, which only `serve` needs.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    app.start(["--quiet", *arguments])
