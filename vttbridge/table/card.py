"""A card is an entry as one audience reads it. `chat` writes cards, and they are stored with the entry."""

from typing import Literal, NamedTuple, TypeAlias

from vttbridge.rules.results import Basis

Audience: TypeAlias = Literal["gm", "owner", "public"]


class CardStep(NamedTuple):
    who: str
    label: str
    text: str
    basis: Basis


class Button(NamedTuple):
    label: str
    text: str  # a /vb line
    keys: tuple[str, ...] = ()  # sent as both `selected` and `targeted`
    id: str | None = None  # the request's id, where a second click must do nothing


class Card(NamedTuple):
    id: str
    seq: int | None
    audience: Audience
    text: str
    users: tuple[str, ...] = ()
    steps: tuple[CardStep, ...] = ()
    buttons: tuple[Button, ...] = ()
    question: str | None = None
