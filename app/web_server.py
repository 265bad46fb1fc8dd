"""The Flask application and loopback server that `serve` and `review` share."""

import errno
import logging
import socket
from datetime import timedelta
from pathlib import Path

from flask import Flask, Response, abort, send_file
from jinja2 import StrictUndefined
from markupsafe import Markup
from waitress.server import create_server

import drillbook.templates
from drillbook.common.errors import InputError
from drillbook.common.messages import format_count
from drillbook.generator.renderers import html
from drillbook.web_guard import LOOPBACK_ADDRESS, install_guard

TEMPLATE_DIRECTORY = Path(drillbook.templates.__file__).parent
MAX_REQUEST_BYTES = 1_000_000
# MathML aligns the cells of a matrix with style attributes, which can load nothing here.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "style-src-attr 'unsafe-inline'; style-src 'self'"
)


def create_base_app(token: str) -> Flask:
    """Return an application with the static files and filters, which requires `token`."""
    static_paths = [*TEMPLATE_DIRECTORY.glob("*/static/*"), TEMPLATE_DIRECTORY / "html/content.css"]
    paths_by_name = {path.name: path for path in static_paths}
    # The URL prefix changes with the static files, so a browser can cache them.
    prefix = f"/static/{max(path.stat().st_mtime_ns for path in static_paths):x}"
    app = Flask(__name__, prefix, static_folder=None, template_folder=TEMPLATE_DIRECTORY)

    @app.get(f"{prefix}/<name>", endpoint="static")
    def send_static_file(name: str) -> Response:
        return send_file(paths_by_name.get(name) or abort(404))

    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=30)
    )
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals["static"] = prefix
    app.jinja_env.filters |= {
        "blocks": lambda content: Markup(html.render_blocks(content)),
        "line": lambda content: Markup(html.render_line(content)),
        "format_count": format_count,
    }
    install_guard(app, token)
    app.after_request(_add_security_headers)
    return app


def compile_templates(app: Flask, directory_name: str) -> None:
    """Compile the pages in the template directory `directory_name`, so no request has to."""
    for path in (TEMPLATE_DIRECTORY / directory_name).glob("*.html"):
        app.jinja_env.get_template(f"{directory_name}/{path.name}")


def open_listener(port: int) -> socket.socket:
    """Return a loopback socket listening on `port`, or raise InputError."""
    try:
        return socket.create_server((LOOPBACK_ADDRESS, port))
    except OSError as error:
        message, remedy = f"Port {port} cannot be used: {error.strerror}.", ""
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use."
            remedy = "If Drillbook is already running, open the address that it printed. "
        remedy += "Choose another with --port, or a free one with --port 0."
        raise InputError(message, remedy=remedy) from None


def run_server(app: Flask, listener: socket.socket, thread_count: int = 1) -> None:
    """Serve `app` on `listener` until Ctrl-C. With one thread, `app` needs no lock."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    create_server(
        app, sockets=[listener], threads=thread_count, max_request_body_size=MAX_REQUEST_BYTES
    ).run()


def _add_security_headers(response: Response) -> Response:
    style_hash = response.headers.pop("Style-Hash", None)
    response.headers["Content-Security-Policy"] = (
        f"{CONTENT_SECURITY_POLICY} '{style_hash}'" if style_hash else CONTENT_SECURITY_POLICY
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
