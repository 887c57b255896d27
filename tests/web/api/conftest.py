from tests.config.conftest import production_site, site  # noqa: F401
