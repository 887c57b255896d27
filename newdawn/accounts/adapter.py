from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

# Set in the session of a visitor who has opened a live invitation link.
INVITED = "invited"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        policy = settings.NEWDAWN_SIGNUP
        return policy == "open" or (policy == "invited" and bool(request.session.get(INVITED)))
