"""The command's verbs gathered, and the one place where errors become exit codes."""

import errno
import gc
import io
import logging
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from ..answers import printable
from ..checking import SolverError
from ..input import InputError
from . import analysis, files, importing, solving, studio, working

BAD_INPUT = 2
STOPPED = 3
INTERNAL_FAULT = 70
CLOSED_PIPE = 141
"""What a shell reports of a program that SIGPIPE ends."""

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class _Verbs(click.Group):
    """The group of verbs. It exits with 141 at a closed pipe, as click's 1 means `infeasible`."""

    def invoke(self, context: click.Context) -> Any:
        _send_notices_to_standard_error()
        try:
            return super().invoke(context)
        except BrokenPipeError:
            return CLOSED_PIPE

    def resolve_command(
        self, context: click.Context, arguments: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, verb, rest = super().resolve_command(context, arguments)
        if verb is not None:
            _note_repeated_flags(verb, rest)
        return name, verb, rest

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Verbs, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tilewright")
def command() -> None:
    """Solve, count, optimise and analyse polyomino puzzles and tile-laying games.

    \b
    Can this City Blox card be completed?
      tilewright solve town --card bakery
    How do the pieces make this tangram figure?
      tilewright solve swan
    How hard is each of these puzzles, and why?
      tilewright report town --out report

    FILE is a position file, a drawing, a picture, the name of a shipped puzzle (see `list`), a size
    such as 6x10, or - for standard input.
    """


for verb in (*solving.VERBS, *analysis.VERBS, importing.import_cards, *files.VERBS, studio.studio):
    command.add_command(verb)


def main() -> None:
    _trim_start_up()
    sys.set_int_max_str_digits(0)
    # A stream may be closed from the start, or lack a character that a file has.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    code = _run()
    if working.has_abandoned_work():
        os._exit(code)
    gc.freeze()  # skips a slow last garbage collection over all that was imported
    sys.exit(code)


def _trim_start_up() -> None:
    """Speed up imports. These settings affect the whole process, so only the command sets them."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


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
        if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
            return CLOSED_PIPE  # Windows reports a closed pipe as an invalid argument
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


def _note_repeated_flags(verb: click.Command, arguments: list[str]) -> None:
    """Warn of a flag that is given twice, since click would silently take the last."""
    parser = verb.make_parser(click.Context(verb, resilient_parsing=True))
    values, _, order = parser.parse_args(list(arguments))
    for flag, times in Counter(order).items():
        if times > 1 and isinstance(flag, click.Option) and not flag.multiple:
            last = values[str(flag.name)]
            name = (flag.secondary_opts if last is False else flag.opts)[0]
            taken = name if flag.is_flag else printable(f"{name} {last}")
            notice = f"{flag.opts[0]} is given more than once. Taking the last: {taken}."
            logging.getLogger("tilewright").warning(notice)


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
    notices = logging.getLogger("tilewright")
    if not notices.handlers:
        notices.addHandler(logging.StreamHandler())
        notices.setLevel(logging.INFO)
