"""Access control for a Flask app on the loopback interface: token, Host and Origin checks."""

import hashlib
import os
import re
import secrets
import tempfile
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from html import escape
from pathlib import Path
from threading import Thread

from flask import Flask, Response, request

LOOPBACK_ADDRESS = "127.0.0.1"
ALLOWED_HOSTS = (LOOPBACK_ADDRESS, "localhost")
TOKEN_BYTE_COUNT = 24
TOKEN_PATTERN = re.compile(rb"[0-9a-f]{%d}" % (2 * TOKEN_BYTE_COUNT))
COOKIE_LIFETIME = timedelta(days=365)
FOREIGN_REQUEST_MESSAGE = "Drillbook answers only its own pages.\n"
MISSING_TOKEN_MESSAGE = (
    "This request has no valid token. Open the address that Drillbook printed when it started, "
    "including ?token=. After that, links work in this browser.\n"
)


def install_guard(app: Flask, token: str) -> None:
    """Make `app` answer 403 unless a request is same-origin and carries `token`.

    The token is accepted in the `token` query parameter, which sets a cookie, or in that cookie.
    """
    # Browsers share cookies between ports, so servers with different tokens need different names.
    cookie_name = f"drillbook-{hashlib.sha256(token.encode()).hexdigest()[:12]}"

    def matches_token(candidate: str) -> bool:
        return secrets.compare_digest(candidate.encode(), token.encode())

    @app.before_request
    def check_request() -> Response | None:
        if not _is_same_origin():
            return Response(FOREIGN_REQUEST_MESSAGE, 403, mimetype="text/plain")
        candidates = request.args.get("token", ""), request.cookies.get(cookie_name, "")
        if not any(map(matches_token, candidates)):
            return Response(MISSING_TOKEN_MESSAGE, 403, mimetype="text/plain")
        return None

    @app.after_request
    def set_token_cookie(response: Response) -> Response:
        if _is_same_origin() and matches_token(request.args.get("token", "")):
            response.set_cookie(cookie_name, token, COOKIE_LIFETIME, httponly=True, samesite="Lax")
        return response


def load_token(path: Path) -> str:
    """Return the token at `path`, first replacing a missing, malformed or exposed one."""
    stored = path.read_bytes() if path.is_file() and _is_owner_only(path) else b""
    if TOKEN_PATTERN.fullmatch(stored):
        return stored.decode()
    token = secrets.token_hex(TOKEN_BYTE_COUNT)
    descriptor, temporary_path = tempfile.mkstemp(dir=path.parent)  # Created with mode 0600.
    with os.fdopen(descriptor, "w", encoding="ascii") as stream:
        stream.write(token)
    Path(temporary_path).replace(path)
    return token


def format_url(port: int, token: str) -> str:
    """Return the URL for `port`, whose `token` authorises the browser that opens it."""
    return f"http://{LOOPBACK_ADDRESS}:{port}/?token={token}"


@contextmanager
def launch_browser(url: str) -> Iterator[None]:
    """Open `url` through an owner-only redirect file, which exists until the block ends.

    Passing `url` itself would show its token to other accounts in the process list.
    """
    with tempfile.TemporaryDirectory(prefix="drillbook-") as directory:
        path = Path(directory) / "open.html"
        path.write_text(f'<meta http-equiv="refresh" content="0;url={escape(url)}">', "utf-8")
        # A text-mode browser, or $BROWSER, blocks until it exits.
        Thread(target=webbrowser.open, args=(path.as_uri(),), daemon=True).start()
        yield


def _is_owner_only(path: Path) -> bool:
    status = path.stat()
    return os.name != "posix" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)


def _is_same_origin() -> bool:
    """Another site's page can reach this port, by its address or by DNS rebinding."""
    headers = request.headers
    host = headers.get("Host", "")
    name, _, port = host.partition(":")
    is_own_host = name.lower() in ALLOWED_HOSTS and (port.isdigit() or not port)
    is_own_origin = headers.get("Origin", f"http://{host}") == f"http://{host}"
    is_own_site = headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    is_navigation = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
    return is_own_host and is_own_origin and (is_own_site or is_navigation)
