"""Reading and writing bodies. DRF's parsers let NUL and 1e999 through, so pydantic reads the raw bytes."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec
from django.http import HttpResponse
from django.utils.http import parse_etags
from pydantic import BaseModel, ConfigDict, ValidationError
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from newdawn.core.decoding import as_text
from newdawn.core.schema import describe
from newdawn.hosting.player.orders import etag
from newdawn.hosting.versions import text_version

JSON = "application/json"
TEXT = "text/plain"
MARKDOWN = "text/markdown"

Body = TypeVar("Body", bound=BaseModel)

# Orders and rulesets are pydantic's, and some answers hold them.
_encoder = msgspec.json.Encoder(enc_hook=lambda model: model.model_dump(mode="json"), order="deterministic")


class NoMatchError(Exception):
    def __init__(self) -> None:
        super().__init__("This has changed since you read it, so nothing was saved.")


class Query(BaseModel):
    """Parameters in the address. Any others are ignored."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class NoNegotiation(DefaultContentNegotiation):
    """Accepts any Accept header, since a view has one kind of answer, or picks for itself."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def parse(request: Request, kind: type[Body]) -> Body:
    """Read the request's JSON body as `kind`. No body at all counts as an empty object."""
    return kind.model_validate_json(as_text(request.body) or "{}")


def parse_query(request: Request, kind: type[Body]) -> Body:
    try:
        return kind.model_validate(request.query_params.dict())
    except ValidationError as faults:
        raise ParseError(f"?{describe(faults.errors()[0])}", "bad_request") from None


def done() -> HttpResponse:
    response = HttpResponse(status=204)
    del response["Content-Type"]
    return response


def reply(document: object, status: int = 200) -> HttpResponse:
    return HttpResponse(_encoder.encode(document), JSON, status)


def serve(request: Request, document: object, media_type: str = JSON) -> HttpResponse:
    """Answer a read with a document, or its ready-made bytes, and an ETag."""
    data = document if isinstance(document, bytes) else _encoder.encode(document)
    headers = {"ETag": etag(data), "Cache-Control": "private, no-cache"}
    if not {"*", headers["ETag"]}.isdisjoint(etags(request.META.get("HTTP_IF_NONE_MATCH", ""))):
        return HttpResponse(status=304, headers=headers)
    return HttpResponse(data, JSON if media_type == JSON else f"{media_type}; charset=utf-8", headers=headers)


def if_match(request: Request) -> list[str] | None:
    """Return the ETags of which what is saved must have one, or None if any will do."""
    header = request.headers.get("If-Match", "*")
    return None if header == "*" else etags(header)


def version_matched(request: Request, served: object, text: str) -> str | None:
    """Return the version of a saved text, if the request asks that it be unchanged.

    `served` is what a GET gives now. The service checks the version again as it saves.
    """
    if (wanted := if_match(request)) is None:
        return None
    if etag(_encoder.encode(served)) not in wanted:
        raise NoMatchError
    return text_version(text)


def etags(header: str) -> list[str]:
    """Read the ETags in a header, as if none were weak.

    A proxy that compresses an answer marks its ETag as weak, but the hash is still ours.
    """
    return [tag.removeprefix("W/") for tag in parse_etags(header)]
