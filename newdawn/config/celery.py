import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "newdawn.config.settings")

app = Celery("newdawn")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's current app is per thread, and requests are served on many.
app.set_default()
