"""`drillbook serve`."""

from contextlib import closing, nullcontext
from pathlib import Path

import click

from drillbook.options import add_bank_option
from drillbook.practice.options import add_history_option
lazy from drillbook.generator.spec.bank import Bank
lazy from drillbook.practice.catalog import ProblemCatalog
lazy from drillbook.practice.history import History
lazy from drillbook.practice.tutor import Tutor, configure_garbage_collector
lazy from drillbook.practice.web.server import create_app
lazy from drillbook.web_guard import format_url, launch_browser, load_token
lazy from drillbook.web_server import open_listener, run_server


@click.command("serve")
@click.argument("selectors", nargs=-1, metavar="[WHAT]...")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    help="0 picks a free one.",
)
@click.option("--open", "open_browser", is_flag=True, help="Open the page in your browser.")
@add_history_option
@add_bank_option
def command(
    selectors: tuple[str, ...], port: int, open_browser: bool, history_file: Path, bank: Bank
) -> None:
    """Practise in a browser, on this computer only.

    WHAT is any number of problems, topics, spec files or sheet files; by default, the whole bank.
    """

    configure_garbage_collector()
    catalog = ProblemCatalog(bank, selectors)
    with open_listener(port) as listener, closing(History(history_file)) as history:
        token = load_token(history_file.with_name(f"{history_file.name}.token"))
        app = create_app(Tutor(catalog, history), token)
        url = format_url(listener.getsockname()[1], token)
        click.echo(f"Drillbook is at {url}\nPress Ctrl-C to stop. Progress is saved as you go.")
        with launch_browser(url) if open_browser else nullcontext():
            run_server(app, listener)
