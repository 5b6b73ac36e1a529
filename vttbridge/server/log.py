"""The log: one line for each thing that happens, for people or as JSON. No line holds a secret."""

import json
import re
import time
import traceback
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, TextIO, TypeAlias

import click
import structlog
from structlog.typing import EventDict, FilteringBoundLogger

from vttbridge.chat.outcomes import pool_changes
from vttbridge.rules.ruleset import Ruleset
from vttbridge.server.keys import MADE_HERE
from vttbridge.table.entry import Entry

Log: TypeAlias = FilteringBoundLogger

_RESULTS = 12  # combatants told of in one line
_SHORTEST_SECRET = 6  # blanking a shorter token would tear ordinary words, and so give it away
# Whatever could end a line, move the cursor or turn the text around
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_DIM = ("\x1b[2m", "\x1b[0m")
_LEVEL_COLOURS = {"warning": "yellow", "error": "red"}
_EVENT_COLOURS = {"hit": "cyan", "condition": "magenta", "recovered": "green", "question": "yellow"}
_QUIET_EVENTS = {"connected", "disconnected", "started", "stopped"}


def make_log(stream: TextIO, log_format: str, *, colour: bool = False, token: str = "") -> Log:
    def render(_: Any, level: str, event: EventDict) -> str:
        if fault := event.pop("exc_info", None):
            event["traceback"] = "".join(traceback.format_exception(fault))
        line = draw(level, event)
        if MADE_HERE.search(line) or (hidden and (token in line or in_json in line)):
            return draw(level, {name: blank(value) for name, value in event.items()})
        return line

    def draw(level: str, event: Mapping[str, Any]) -> str:
        return _json_line(level, event) if log_format == "json" else _console_line(level, event, colour)

    def blank(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return MADE_HERE.sub("[token]", value.replace(token, "[token]") if hidden else value)

    hidden, in_json = len(token) >= _SHORTEST_SECRET, json.dumps(token)[1:-1]
    wrapper = structlog.make_filtering_bound_logger(0)
    log: Log = structlog.wrap_logger(_Lines(stream), [render], wrapper, dict).bind()
    return log


def log_entry(log: Log, entry: Entry, ruleset: Ruleset) -> None:
    """The entry's line, and one for each condition that began or ended and each question asked."""
    seq = entry.seq
    if not entry.quiet:
        by = {"user": entry.user.name} if entry.user and not entry.user.gm else {}
        log.info(entry.kind, seq=seq, message=entry.summary + _results(entry, ruleset), **by)
    for outcome in entry.outcomes:
        for kind, gained, seconds, why in outcome.events:
            state = kind.replace("_", " ") if gained else f"no longer {kind.replace('_', ' ')}"
            length = f" for {ruleset.duration(seconds)}" if seconds else ""
            log.info(
                "condition" if gained else "recovered",
                seq=seq,
                message=f"{outcome.name} is {state}{length}",
                name=outcome.name,
                condition=kind,
                seconds=seconds,
                why=why,
            )
    for before, asked in entry.questions.values():
        if asked and not before:
            log.info("question", seq=seq, message=asked.text, key=asked.key)


def _results(entry: Entry, ruleset: Ruleset) -> str:
    """Such as " — Guard 1: missed; Guard 2: hit, DC 20 → 6"."""
    told = []
    for outcome in entry.outcomes[:_RESULTS]:
        if what := ", ".join(filter(None, (outcome.verdict, pool_changes(outcome.pools, ruleset)))):
            named = entry.task is not None and entry.task.targets == (outcome.key,)  # by the summary
            told.append(what if named else f"{outcome.name}: {what}")
    more = "; …" if len(entry.outcomes) > _RESULTS else ""
    return f" — {'; '.join(told)}{more}" if told else ""


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def _json_line(level: str, event: Mapping[str, Any]) -> str:
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    return json.dumps({"timestamp": now, "level": level, **event})


def _console_line(level: str, event: Mapping[str, Any], colour: bool) -> str:
    aside = event.get("why") or (event.get("user") and f"by {event['user']}")
    number = f"#{event['seq']}" if "seq" in event else ""
    dim, undim = _DIM if colour else ("", "")
    line = (
        f"{dim}{_time_of_day(int(time.time()))}{undim}  {printable(event.get('table', '')):8}  "
        f"{dim}{number:>4}{undim}  {_heading(level, event['event'], colour)}  {printable(event['message'])}"
    )
    if aside:
        line += f"{dim} ({printable(aside)}){undim}"
    if "traceback" in event:
        line += "".join(f"\n    | {printable(detail)}" for detail in event["traceback"].splitlines())
    return line


@lru_cache(maxsize=1)
def _time_of_day(second: int) -> str:
    return time.strftime("%H:%M:%S", time.localtime(second))


@cache
def _heading(level: str, name: str, colour: bool) -> str:
    text = name.ljust(12)
    if not colour:
        return text
    if level == "info" and name in _QUIET_EVENTS:
        return click.style(text, dim=True)
    return click.style(text, fg=_LEVEL_COLOURS.get(level) or _EVENT_COLOURS.get(name, "blue"), bold=True)


class _Lines:
    """Where structlog's lines end up."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def info(self, line: str) -> None:
        with suppress(OSError):  # a full disk or a closed pipe must not stop the game
            self._stream.write(line + "\n")
            self._stream.flush()

    warning = error = info
