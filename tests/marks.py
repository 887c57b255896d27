"""Which tests are in the quick set, and which run on PostgreSQL too. Paths are relative to tests/."""

from pathlib import Path

ROOT = Path(__file__).parent
DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}
SLOW_FIXTURES = {"browser", "live_server", "site"}

# These start other programs, play many months, or visit every page or route.
SLOW = (
    "accounts/test_deleting.py",
    "accounts/test_mail.py",
    "autoplay/test_sameness.py",
    "autoplay/test_soak.py",
    "client/",
    "compatibility/test_database.py",
    "config/",
    "engine/month/test_properties.py",
    "faults/",
    "hosting/notify/test_discord.py",
    "hosting/setup/test_libreoffice.py",
    "hosting/store/test_indexing.py",
    "hosting/test_isolation.py",
    "hosting/transfer/",
    "military/test_wargame.py",
    "research/test_waste.py",
    "web/api/test_fuzzing.py",
    "web/api/test_reach.py",
    "web/api/test_schema.py",
    "web/gm/test_access.py",
    "web/gm/test_editing.py",
    "web/once/test_every_form.py",
    "web/pages/test_access.py",
    "web/pages/test_grammar.py",
    "web/pages/test_plan_property.py",
    "web/pages/test_reading.py",
    "web/pages/test_war.py",
    "web/secrecy/",
)

# These test how a briefing is drawn. Other tests store and load the same rows on PostgreSQL.
SAME_ON_ANY_DATABASE = (
    "web/pages/test_figures.py",
    "web/pages/test_grammar.py",
    "web/pages/test_leaders.py",
    "web/pages/test_order_forms.py",
    "web/pages/test_plan.py",
    "web/pages/test_plan_property.py",
    "web/pages/test_rulebook.py",
)


def marks_of(item):
    path, fixtures = item.path.relative_to(ROOT).as_posix(), set(item.fixturenames)
    if not path.startswith(SLOW) and not SLOW_FIXTURES & fixtures and not item.get_closest_marker("slow"):
        yield "quick"
    uses_database = DATABASE_FIXTURES & fixtures or item.get_closest_marker("django_db")
    # A browser adds nothing to what the page tests learn of PostgreSQL.
    if uses_database and "browser" not in fixtures and not path.startswith(SAME_ON_ANY_DATABASE):
        yield "database"
