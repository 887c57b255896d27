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
def new_database(postgres_url):
    """Makes an empty PostgreSQL database at each call, and gives its address."""
    names = []

    def create():
        names.append(f"newdawn_test_{secrets.token_hex(6)}")
        postgres.execute(f"CREATE DATABASE {names[-1]}")
        return urlsplit(postgres_url)._replace(path=f"/{names[-1]}").geturl()

    with psycopg.connect(postgres_url, autocommit=True) as postgres:
        yield create
        for name in names:
            postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def production_site(site, new_database, redis_url):
    """On a database and a key prefix of its own."""
    prefix = f"newdawn_test_{secrets.token_hex(6)}:"
    site.env |= {"DATABASE_URL": new_database(), "REDIS_URL": redis_url, "NEWDAWN_REDIS_PREFIX": prefix}
    yield site
    site.stop()
    with redis.from_url(redis_url) as broker:
        for key in broker.scan_iter(f"{prefix}*"):
            broker.delete(key)
