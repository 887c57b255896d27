# Loaded with the settings, so that every process that can queue a task knows the broker.
from newdawn.config.celery import app as celery_app

__all__ = ["celery_app"]
