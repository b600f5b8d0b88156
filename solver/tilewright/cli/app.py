"""The command's verbs gathered, and the one place where errors become exit codes."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from ..input import InputError, printable
from ..verbs import SolverError
from . import analysis, convert, listing, schema, solving, studio, working

BAD_INPUT = 2
STOPPED = 3
INTERNAL_FAULT = 70
CLOSED_PIPE = 141
"""What a shell reports of a program that SIGPIPE ends."""


class _Verbs(click.Group):
    """Left to itself, click ends with 1 at a closed pipe, and here 1 means `infeasible`."""

    def invoke(self, context: click.Context) -> Any:
        _send_notices_to_standard_error()
        try:
            return super().invoke(context)
        except BrokenPipeError:
            return CLOSED_PIPE

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tilewright")
def command() -> None:
    """Solve, count, optimise and analyse polyomino puzzles and tile-laying games.

    FILE is a position file, a drawing, the name of a shipped puzzle (see `list`), a size such as
    6x10, or - for standard input.
    """


_OTHER_COMMANDS = (listing.list_puzzles, convert.convert, schema.schema, studio.studio)
for verb in (*solving.VERBS, *analysis.VERBS, *_OTHER_COMMANDS):
    command.add_command(verb)


def main() -> None:
    sys.set_int_max_str_digits(0)
    _make_streams_safe()
    code = _run()
    if working.has_abandoned_work():
        os._exit(code)
    sys.exit(code)


def _run() -> int:
    try:
        with _flushed_output():
            return int(command.main(prog_name="tilewright", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        return _say(error.format_message(), BAD_INPUT)
    except click.ClickException as error:
        return _say(f"Error: {printable(_usage_message(error))}", BAD_INPUT)
    except InputError as error:
        return _say(f"Error: {error}", BAD_INPUT)
    except (click.Abort, KeyboardInterrupt):
        return STOPPED
    except BrokenPipeError:
        return CLOSED_PIPE
    except OSError as error:
        what = error.filename or "the output"
        return _say(printable(f"Error: {what}: {error.strerror or error}."), BAD_INPUT)
    except MemoryError:
        return _say("Stopped: out of memory. Try a lower --memory, or fewer --threads.", STOPPED)
    except Exception as error:
        if not isinstance(error, SolverError):
            sys.excepthook(type(error), error, error.__traceback__)
        fault = printable(str(error))
        return _say(f"Internal fault: {fault}. Please report it, with your file.", INTERNAL_FAULT)


def _usage_message(error: click.ClickException) -> str:
    message = " ".join(error.format_message().split())
    context = getattr(error, "ctx", None)
    verb = context.command_path if context else "tilewright"
    return f"{message}{'' if message.endswith(('.', '?')) else '.'} See '{verb} --help'."


def _say(message: str, code: int) -> int:
    try:
        click.echo(message, err=True)
    except OSError:
        _discard(sys.stderr)
    return code


def _make_streams_safe() -> None:
    """A stream may be closed from the start, or lack a character that a file has."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if name == "stdout" else "backslashreplace")


@contextmanager
def _flushed_output() -> Iterator[None]:
    """Meet a full disk or a closed pipe here, and not again while Python shuts down."""
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            _discard(sys.stdout)
            raise


def _discard(stream: Any) -> None:
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _send_notices_to_standard_error() -> None:
    import logging

    notices = logging.getLogger("tilewright")
    if not notices.handlers:
        notices.addHandler(logging.StreamHandler())
        notices.setLevel(logging.INFO)
