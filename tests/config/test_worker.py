import pytest
from celery.signals import Signal

from newdawn.config.management import base


@pytest.mark.parametrize(
    ("signals", "restarts"),
    [([], 0), (["worker_ready"], 1), (["worker_ready", "worker_shutting_down"], 0)],
    ids=["it never started", "it gave up", "it was told to stop"],
)
def test_a_worker_starts_again_only_if_celery_gave_up(settings, monkeypatch, signals, restarts):
    settings.REDIS_URL, started = "redis://unused", []
    monkeypatch.setenv("CELERY_SKIP_CHECKS", "1")
    for name in ("worker_process_init", "worker_ready", "worker_shutting_down"):
        monkeypatch.setattr(base, name, Signal())
    monkeypatch.setattr(base, "wait_for_migrations", lambda: None)
    monkeypatch.setattr(base.app, "start", lambda _: [getattr(base, name).send(None) for name in signals])
    monkeypatch.setattr(base.os, "execv", lambda *command: started.append(command))
    base.run_worker("celery", 1)
    assert len(started) == restarts
