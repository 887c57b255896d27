"""Hosts, the proxy, HTTPS and what a page may load."""

from ipaddress import ip_network
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from newdawn.config.environment import read_text
from newdawn.config.settings.base import NEWDAWN_URL
from newdawn.config.settings.discord import NEWDAWN_DISCORD_ID

_proxies = read_text("NEWDAWN_PROXY").replace(",", " ").split()
NEWDAWN_ANY_PEER_IS_PROXY = "*" in _proxies
try:
    NEWDAWN_PROXIES = [ip_network(each) for each in ("127.0.0.0/8", "::1", *_proxies) if each != "*"]
except ValueError as _error:
    raise ImproperlyConfigured(f"NEWDAWN_PROXY must look like 10.0.0.5,192.0.2.0/24 or *: {_error}") from None


def _public_host() -> str:
    """As a browser writes it in the Host header."""
    try:
        url = urlsplit(NEWDAWN_URL)
        host, _ = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        host = ""
    if not host or " " in host or url.scheme not in ("http", "https") or "@" in url.netloc or any(url[2:]):
        raise ImproperlyConfigured("NEWDAWN_URL must look like https://example.org, with no path or login")
    return f"[{host}]" if ":" in host else host


ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if NEWDAWN_URL:
    ALLOWED_HOSTS.append(_public_host())
    CSRF_TRUSTED_ORIGINS = [NEWDAWN_URL]

if NEWDAWN_URL.lower().startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These two ask for HSTS on every subdomain, and for good. The rest of the domain is not ours to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        # A browser also applies it to where a form is redirected, as the one for signing in is.
        "form-action": [SELF, "https://discord.com"] if NEWDAWN_DISCORD_ID else [SELF],
        "frame-ancestors": [NONE],
    },
}
