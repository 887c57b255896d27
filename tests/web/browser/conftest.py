import pytest
from django.test import Client
from playwright.sync_api import expect

# A busy machine must not fail a test, and a quiet one never waits this long.
expect.set_options(timeout=20_000)


@pytest.fixture
def window(new_context, live_server, settings):
    """Opens a browser for a user. A script error or a breach of the content policy fails the test."""
    complaints = []

    def open_for(user=None, **options):
        context = new_context(base_url=live_server.url, **options)
        context.set_default_navigation_timeout(90_000)
        if user:
            client = Client()
            client.force_login(user)
            session = client.cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", complaints.append)
        page.on("console", lambda line: "Content Security" in line.text and complaints.append(line.text))
        return page

    yield open_for
    assert complaints == []
