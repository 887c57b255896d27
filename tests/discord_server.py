"""A stand-in for Discord on loopback. It enforces what Discord's documentation says."""

import json
import re
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Event, Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import requests
from django.utils import timezone

from newdawn.hosting.notify import discord_api
from tests.discord_limits import command_faults, message_faults

APPLICATION, SECRET = "4242", "the-client-secret"
TOKEN_LIFE = timedelta(minutes=15)


@dataclass
class Hook:
    """It takes `limit` posts in each `window`. `answers` are given first, each as status, headers, body."""

    path: str
    channel: str = "900"
    limit: int = 1000
    window: timedelta = timedelta(seconds=30)
    threads: tuple[str, ...] = ()
    forum: bool = False
    deleted: bool = False
    hangs: bool = False
    answers: list = field(default_factory=list)
    posts: list = field(default_factory=list)
    ids: count = field(default_factory=lambda: count(1))
    used: int = 0
    resets: datetime | None = None

    @property
    def url(self):
        return f"https://discord.com{self.path}"


@dataclass
class Reply:
    """The reply to an interaction that was answered in time. Its privacy is fixed by that first answer."""

    is_private: bool
    began: datetime
    message: dict | None = None
    edited: Event = field(default_factory=Event)


class Discord:
    """`calls` has the path of every request, and `statuses` every answer."""

    def __init__(self):
        self.hooks, self.calls, self.statuses = {}, [], []
        self.reached, self.released = Event(), Event()
        self.commands, self.replies = [], {}
        # What the application's routes answer first, each as status, headers, body.
        self.answers = []
        self._codes, self._tokens = {}, {}

    def hook(self, **traits):
        number = len(self.hooks) + 1
        hook = self.hooks[str(number)] = Hook(f"/api/webhooks/{number}/secret-TOKEN_{number}", **traits)
        return hook

    def authorize(self, address, person):
        """Returns where a browser is sent back to, once the person agrees or, given None, refuses."""
        url = urlsplit(address)
        asked = dict(parse_qsl(url.query))
        assert (url.netloc, url.path) == ("discord.com", "/api/oauth2/authorize")
        assert (asked["client_id"], asked["response_type"]) == (APPLICATION, "code")
        self._codes[code := f"code{len(self.calls)}"] = (asked, person)
        verdict = {"code": code} if person else {"error": "access_denied"}
        return f"{asked['redirect_uri']}?{urlencode(verdict | {'state': asked['state']})}"

    def answer(self, method, target, headers, content):
        address = urlsplit(target)
        self.calls.append(address.path)
        if not re.fullmatch(r"DiscordBot \(https?://\S+, [\w.]+\)", headers.get("User-Agent", "")):
            return 403, {}, "Blocked"
        route = [method, *re.sub(r"^/api(/v10)?/", "", address.path).split("/")]
        if route[:2] == ["POST", "webhooks"]:
            return self._post(self.hooks.get(route[2]), address, headers, content)
        if route[:2] == ["DELETE", "webhooks"] and route[4:5] == ["messages"]:
            return self._delete(self.hooks.get(route[2]), address, route[5])
        if self.answers:
            return self.answers.pop(0)
        granted = self._tokens.get(headers.get("Authorization", "").removeprefix("Bearer "), {})
        match route:
            case ["POST", "oauth2", "token"]:
                return self._grant(dict(parse_qsl(content.decode())), headers)
            case ["GET", "users", "@me"] if "identify" in granted.get("scope", ""):
                hidden = () if "email" in granted["scope"] else ("email", "verified")
                return 200, {}, {key: value for key, value in granted["person"].items() if key not in hidden}
            case ["PUT", "applications", application, "commands"] if application == APPLICATION:
                return self._register(granted, json.loads(content))
            case ["PATCH", "webhooks", application, token, "messages", "@original"] if (
                application == APPLICATION
            ):
                return self._edit(self.replies.get(token), headers, content)
        return _UNAUTHORIZED

    def _grant(self, asked, headers):
        basic = f"Basic {b64encode(f'{APPLICATION}:{SECRET}'.encode()).decode()}"
        named = (asked.get("client_id"), asked.get("client_secret"))
        if headers.get("Authorization") != basic and named != (APPLICATION, SECRET):
            return 401, {}, {"error": "invalid_client"}
        granted = {"scope": asked.get("scope", "")}
        if asked["grant_type"] == "authorization_code":
            agreed, person = self._codes.pop(asked["code"], ({}, None))
            if agreed.get("redirect_uri") != asked["redirect_uri"]:
                return 400, {}, {"error": "invalid_grant"}
            granted = {"scope": agreed["scope"], "person": person}
        self._tokens[token := f"access{len(self._tokens)}"] = granted
        return 200, {}, {"access_token": token, "token_type": "Bearer", "expires_in": 604800}

    def _register(self, granted, commands):
        if granted.get("scope") != "applications.commands.update":
            return _UNAUTHORIZED
        if faults := command_faults(commands):
            return 400, {}, {"code": 50035, "errors": faults}
        self.commands = commands
        return 200, {}, commands

    def _edit(self, reply, headers, content):
        if reply is None or timezone.now() - reply.began > TOKEN_LIFE:
            return 404, {}, {"message": "Unknown Webhook", "code": 10015}
        message, files = _read_message(headers, content)
        if faults := message_faults(message, files):
            return 400, {}, {"code": 50035, "errors": faults}
        reply.message = message | {"files": files}
        reply.edited.set()
        return 200, {}, {"id": "1"}

    def _delete(self, hook, address, message):
        if hook is None or hook.deleted:
            return 404, {}, {"message": "Unknown Webhook", "code": 10015}
        if address.path != f"{hook.path}/messages/{message}":
            return 401, {}, {"message": "Invalid Webhook Token", "code": 50027}
        if hook.answers:
            return hook.answers.pop(0)
        thread = dict(parse_qsl(address.query)).get("thread_id")
        found = [each for each in hook.posts if (each["id"], each["thread"]) == (message, thread)]
        if not found:
            return 404, {}, {"message": "Unknown Message", "code": 10008}
        hook.posts.remove(*found)
        return 204, {}, ""

    def _post(self, hook, address, headers, content):
        if hook is None or hook.deleted:
            return 404, {}, {"message": "Unknown Webhook", "code": 10015}
        if address.path != hook.path:
            return 401, {}, {"message": "Invalid Webhook Token", "code": 50027}
        if hook.hangs:
            self.reached.set()
            self.released.wait(60)
        if hook.answers:
            return hook.answers.pop(0)
        return _limited(hook, dict(parse_qsl(address.query)), headers, content)


_UNAUTHORIZED = 401, {}, {"message": "401: Unauthorized", "code": 0}


def _read_message(headers, content):
    """Returns the message and its files by name. A body of any other type reads as an empty message."""
    kind = headers.get("Content-Type", "")
    if not kind.startswith("multipart/form-data"):
        return json.loads(content) if kind == "application/json" else {}, {}
    whole = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + content)
    parts = {each.get_param("name", header="content-disposition"): each for each in whole.get_payload()}
    message = json.loads(parts.pop("payload_json").get_payload(decode=True))
    files = [parts[f"files[{number}]"] for number in range(len(parts))]
    return message, {each.get_filename(): each.get_payload(decode=True) for each in files}


def _limited(hook, query, headers, content):
    now = timezone.now()
    if hook.resets is None or hook.resets <= now:
        hook.used, hook.resets = 0, now + hook.window
    hook.used += 1
    wait = round((hook.resets - now).total_seconds() + 0.001, 3)
    limits = {"X-RateLimit-Remaining": max(hook.limit - hook.used, 0), "X-RateLimit-Reset-After": wait}
    if hook.used > hook.limit:
        return 429, limits | {"Retry-After": int(wait) + 1}, {"retry_after": wait, "global": False}
    (post, files), thread = _read_message(headers, content), query.get("thread_id")
    if faults := message_faults(post, files):
        return 400, limits, {"code": 50035, "errors": faults}
    if thread is None and hook.forum:
        return 400, limits, {"code": 220001}
    if thread is not None and thread not in hook.threads:
        return 404, limits, {"code": 10003}
    saved = {"id": str(next(hook.ids)), "channel_id": thread or hook.channel}
    hook.posts.append(
        post | {"id": saved["id"], "files": files, "thread": thread, "waited": query.get("wait") == "true"}
    )
    return (200, limits, saved) if query.get("wait") == "true" else (204, limits, "")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, headers, body = self.server.discord.answer(self.command, self.path, self.headers, content)
        self.server.discord.statuses.append(status)
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        kind = "text/html" if isinstance(body, str) else "application/json"
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(data), "Content-Type": kind}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_DELETE = do_GET = do_PATCH = do_PUT = do_POST  # noqa: N815

    def log_message(self, *arguments):
        pass


class _ToLoopback(httpx.HTTPTransport):
    """Whatever host a request names, it goes to the stand-in."""

    def __init__(self, port):
        super().__init__(verify=False)
        self.port = port

    def handle_request(self, request):
        request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self.port)
        return super().handle_request(request)


class _SessionToLoopback(requests.adapters.HTTPAdapter):
    """The same for allauth, which makes its requests with another library."""

    def __init__(self, port):
        super().__init__()
        self.port = port

    def send(self, request, **options):
        request.url = f"http://127.0.0.1:{self.port}{request.path_url}"
        return super().send(request, **options | {"proxies": {}})


@contextmanager
def serving_discord(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.discord = Discord()
        # A client that gave up on a hook that hangs is no error.
        server.handle_error = lambda *request: None
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        port = server.server_port
        monkeypatch.setattr(discord_api, "_client", lambda: httpx.Client(transport=_ToLoopback(port)))
        monkeypatch.setattr(requests.Session, "get_adapter", lambda session, url: _SessionToLoopback(port))
        try:
            yield server.discord
        finally:
            server.discord.released.set()
            server.shutdown()
