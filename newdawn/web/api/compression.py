"""Gzips the API's answers for a client that has a token and asks."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from newdawn.web.api.auth import bearer_token
from newdawn.web.api.wire import JSON, MARKDOWN
from newdawn.web.once.submissions import is_for_api


class CompressionMiddleware(GZipMiddleware):
    """Compresses nothing that a cookie can fetch.

    Another site can make a browser send its cookies, and learn a secret from the answers' sizes (BREACH).
    It cannot make one send a token.
    """

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith((JSON, MARKDOWN))
        if not (is_text and is_for_api(request) and bearer_token(request)):
            return response
        etag = response.get("ETag")
        response = super().process_response(request, response)
        if etag:
            # Django marks it as weak, but it is also the version for If-Match, which takes no weak tag.
            response["ETag"] = etag
        return response
