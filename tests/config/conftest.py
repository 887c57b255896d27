import secrets
from urllib.parse import urlsplit

import psycopg
import pytest
import redis

from tests.config.processes import Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.stop()


@pytest.fixture
def production_site(site, postgres_url, redis_url):
    """On a database and a key prefix of its own."""
    name = f"newdawn_test_{secrets.token_hex(6)}"
    site.env |= {
        "DATABASE_URL": urlsplit(postgres_url)._replace(path=f"/{name}").geturl(),
        "REDIS_URL": redis_url,
        "NEWDAWN_REDIS_PREFIX": f"{name}:",
    }
    with psycopg.connect(postgres_url, autocommit=True) as postgres, redis.from_url(redis_url) as broker:
        postgres.execute(f"CREATE DATABASE {name}")
        yield site
        site.stop()
        postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")
        for key in broker.scan_iter(f"{name}:*"):
            broker.delete(key)
