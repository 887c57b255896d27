from tests.config.conftest import new_database, production_site, site  # noqa: F401
