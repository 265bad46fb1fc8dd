"""The `drillbook` command."""

import atexit
import gc
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from drillbook import commands
from drillbook.common.errors import DrillbookError


class LazyCommandGroup(click.Group):
    """Imports each command from the module of its name, and reports errors without a traceback."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # A batch of papers allocates about this many objects, which reference counting frees.
        gc.set_threshold(300_000)
        # Otherwise the interpreter traverses and frees every module's objects before it exits.
        atexit.register(gc.freeze)
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except DrillbookError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            prefix = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(
                f"{prefix}{error.strerror or error}. Fix that and run the command again."
            ) from error


@click.group(cls=LazyCommandGroup)
@click.version_option(package_name="drillbook")
def main() -> None:
    """Generate, print and mark exam problems for machine-learning and NLP courses."""
