"""`drillbook review`."""

from contextlib import nullcontext
from pathlib import Path

import click

lazy from drillbook.common.errors import InputError, SourceLocation
lazy from drillbook.review.server import THREAD_COUNT, create_review_app
lazy from drillbook.review.session import ReviewSession
lazy from drillbook.web_guard import format_url, launch_browser, load_token
lazy from drillbook.web_server import open_listener, run_server


@click.command("review")
@click.argument("output_directory", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, a free one.")
@click.option("--open", "open_browser", is_flag=True, help="Open the page in your browser.")
def command(output_directory: Path, port: int, open_browser: bool) -> None:
    """Settle held answers, mark written parts and type in scripts, in a browser.

    DIR is the directory that `sheet` or `exam` made. The page is served to this computer only.
    """
    session = ReviewSession(output_directory)
    if not session.assignments:
        remedy = "Run the command that made it again, with --roster or --copies."
        raise InputError("The key has no students.", SourceLocation(str(output_directory)), remedy)
    with open_listener(port) as listener:
        token = load_token(session.directory.review_token_file)
        app = create_review_app(session, token)
        url = format_url(listener.getsockname()[1], token)
        click.echo(f"Drillbook is at {url}\nPress Ctrl-C to stop. Each decision is saved at once.")
        with launch_browser(url) if open_browser else nullcontext():
            run_server(app, listener, THREAD_COUNT)
