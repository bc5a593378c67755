"""Who may reach the server: checks of Host, Origin and token that come before any route."""

import ipaddress
import re
import secrets
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askaloud.support.errors import InputError
from askaloud.web.faults import Fault, fault_response

TOKEN_PROTOCOL = "token."  # a browser's WebSocket can set no header but its list of subprotocols

_TOKEN = re.compile(r"[A-Za-z0-9_-]{16,}")
_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::\d+)?")
_RESPONSE_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
}


@dataclass(frozen=True, slots=True)
class Access:
    """Where the server listens and who is let in. One that others can reach can't be made without a token."""

    host: str = "127.0.0.1"
    names: tuple[str, ...] = ()  # more names by which it is reached, such as a proxy's
    token: str | None = None

    def __post_init__(self) -> None:
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise InputError("ASKALOUD_TOKEN must be at least 16 letters, digits, dashes or underscores.")
        for name in (self.host, *self.names):
            if not self.token and not _is_loopback(name):
                raise InputError(f"Other machines could reach '{name}', so set ASKALOUD_TOKEN to a secret.")

    def knows(self, host_header: str) -> bool:
        """A strange name may be another site's, pointed at us by its DNS. A bare address can't be."""
        if not (match := _HOST.fullmatch(host_header.lower())):
            return False
        name = match["address"] or match["name"]
        named = name in (known.lower() for known in (self.host, *self.names))
        return named or _is_loopback(name) or bool(self.token and _address(name))


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-cache" if _is_page(scope) else "no-store"
                MutableHeaders(scope=message).update(_RESPONSE_HEADERS | {"cache-control": caching})
            await send(message)

        if scope["type"] == "lifespan" or not (fault := self._objection(scope)):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})  # before the handshake, this is a 403
        else:
            await fault_response(fault)(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> Fault | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._access.knows(host):
            return Fault(403, "This server does not answer to that name: start it with --allow-host NAME.")
        if "origin" in headers and headers["origin"].lower() not in (f"http://{host}", f"https://{host}"):
            return Fault(403, "Requests from another site's pages are refused.")
        token = self._access.token
        if not token or _is_page(scope) or secrets.compare_digest(offered := _offered(scope), token.encode()):
            return None
        if not offered:
            return Fault(401, "This server needs its token.", {"www-authenticate": "Bearer"})
        reason = "That token is not this server's. Without ASKALOUD_TOKEN, each start makes a new one."
        return Fault(401, reason, {"www-authenticate": 'Bearer error="invalid_token"'})


def _is_page(scope: Scope) -> bool:
    """The page's own files say nothing of the database, and must load before a token can be sent."""
    return bool(scope["path"] == "/" or scope["path"].startswith("/static/"))


def _offered(scope: Scope) -> bytes:
    for protocol in scope.get("subprotocols", ()):
        if protocol.startswith(TOKEN_PROTOCOL):
            return str(protocol).removeprefix(TOKEN_PROTOCOL).encode()
    scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
    return token.encode() if scheme.lower() == "bearer" else b""


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name.lower() == "localhost"
