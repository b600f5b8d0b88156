"""The command's verbs gathered, and the one place where errors become exit codes."""

import logging
import os
import sys

import click

from ..reading import InputError
from ..verbs import SolverError
from . import listing, solving, working

BAD_INPUT = 2
INTERRUPTED = 3
INTERNAL_FAULT = 70


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tilewright")
def command() -> None:
    """Solve, count, optimise and analyse polyomino puzzles and tile-laying games.

    FILE is a position file, the name of a shipped puzzle (see `list`), or - for standard input.
    """


for verb in (*solving.VERBS, listing.list_puzzles):
    command.add_command(verb)


def main() -> None:
    sys.set_int_max_str_digits(0)
    _send_notices_to_standard_error()
    try:
        code = command.main(prog_name="tilewright", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        code = BAD_INPUT
    except InputError as error:
        click.echo(f"Error: {error}", err=True)
        code = BAD_INPUT
    except SolverError as error:
        click.echo(f"Internal fault: {error}. Please report it, with your file.", err=True)
        code = INTERNAL_FAULT
    except click.Abort:
        code = INTERRUPTED
    if working.has_abandoned_work():
        sys.stdout.flush()
        os._exit(code)
    sys.exit(code)


def _send_notices_to_standard_error() -> None:
    notices = logging.getLogger("tilewright")
    notices.addHandler(logging.StreamHandler())
    notices.setLevel(logging.INFO)
