import re

import httpx


def token_from_the_page(url, login):
    """On a live server, one for all of a user's games."""
    with httpx.Client(base_url=url, timeout=60) as browser:

        def post(page, action, **fields):
            browser.get(page)
            return browser.post(action, data=fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})

        post("/accounts/login/", "/accounts/login/", login=login["username"], password=login["password"])
        return re.search(r"nd_[\w-]{40,}", post("/bots/", "/bots/tokens/", name="A test").text)[0]
