"""An entry as cards: a short one for everyone, a full one for the GM, and one for each new question.

Only the GM's card is written from free text such as a summary, an alert or a closed step. The others are
built from the few fields that are safe for their readers.
"""

from collections.abc import Iterator

from vttbridge.chat.outcomes import full_line, happenings
from vttbridge.rules import Ruleset
from vttbridge.table.card import Button, Card, CardStep
from vttbridge.table.entry import Entry
from vttbridge.table.state import Outcome, Question
from vttbridge.table.table import Table


def cards_for(entry: Entry, table: Table, echo: str = "") -> tuple[Card, ...]:
    """Call it before the entry is applied. `echo` is how a typed line was read."""
    ruleset, seq = table.ruleset, entry.seq
    cards = []
    if not entry.quiet:
        if public := _public_text(entry, ruleset):
            cards.append(Card(f"{seq}-public", seq, "public", public))
        text = gm_text(entry, ruleset, echo)
        cards.append(Card(f"{seq}-gm", seq, "gm", text, (), full_steps(entry), _gm_buttons(entry)))
        cards += _owner_cards(entry, ruleset, echo)
    elif entry.notes:
        text = "\n".join(note.text for note in entry.notes)
        cards.append(Card(f"{seq}-gm", seq, "gm", text, buttons=_note_buttons(entry)))
    for before, after in entry.questions.values():
        if after is not None and before is None:
            cards.append(question_card(after, table, f"{seq}-{after.id}", seq))
    return tuple(cards)


def gm_text(entry: Entry, ruleset: Ruleset, echo: str = "") -> str:
    lines = []
    for outcome in entry.outcomes:
        if line := full_line(outcome.name, happenings(outcome, ruleset, timed=True), outcome, ruleset):
            lines.append(line)
        lines += [f"⚠ {outcome.name}: {alert}" for alert in outcome.alerts]
    lines.append(f"#{entry.seq} {entry.summary}")
    lines += [note.text for note in entry.notes]
    if echo:
        lines.append(f"Read as: {echo}")
    return "\n".join(lines)


def full_steps(entry: Entry) -> tuple[CardStep, ...]:
    return tuple([CardStep(each.name, *step[:3]) for each in entry.outcomes for step in each.steps])


def _public_text(entry: Entry, ruleset: Ruleset) -> str:
    lines = [
        f"{outcome.public_name}: {happened}."
        for outcome in entry.outcomes
        if (happened := happenings(outcome, ruleset, timed=not outcome.secret))
    ]
    return "\n".join(lines)


def _note_buttons(entry: Entry) -> tuple[Button, ...]:
    return tuple(Button(offer.label, offer.line) for note in entry.notes for offer in note.offers)


def _offer_buttons(entry: Entry, outcome: Outcome, *, for_gm: bool) -> Iterator[Button]:
    whose = f"{outcome.name}: " if for_gm and len(entry.outcomes) > 1 else ""
    for at, offer in enumerate(outcome.offers):
        if for_gm or offer.open:
            once = f"offer-{entry.seq}-{entry.outcomes.index(outcome)}-{at}"
            yield Button(whose + offer.label, offer.line, (outcome.key,), once)


def _gm_buttons(entry: Entry) -> tuple[Button, ...]:
    buttons = [*_note_buttons(entry)] if entry.notes else []
    for outcome in entry.outcomes:
        if outcome.offers:
            buttons += _offer_buttons(entry, outcome, for_gm=True)
    label = "Redo" if entry.kind == "undo" else "Undo"
    return (*buttons, Button(label, f"/vb undo {entry.seq}", (), f"undo-{entry.seq}"))


def _owner_cards(entry: Entry, ruleset: Ruleset, echo: str) -> Iterator[Card]:
    seq = entry.seq
    for at, outcome in enumerate(entry.outcomes):
        if not (outcome.owners and outcome.pc) or outcome.secret:
            continue
        steps = tuple(CardStep(outcome.name, *step[:3]) for step in outcome.steps if step.open)
        buttons = tuple(_offer_buttons(entry, outcome, for_gm=False))
        if outcome.pools or steps or buttons:
            text = full_line(outcome.name, happenings(outcome, ruleset, timed=True), outcome, ruleset)
            text = text or f"{outcome.name}: no change."
            yield Card(f"{seq}-owner-{at}", seq, "owner", text, outcome.owners, steps, buttons)
    if echo and entry.user and not entry.user.gm:
        yield Card(f"{seq}-echo", seq, "owner", f"Read as: {echo}", (entry.user.id,))


def question_card(question: Question, table: Table, id: str = "", seq: int | None = None) -> Card:
    text, steps = question.text, tuple[CardStep, ...]()
    if preview := question.preview:
        happened = happenings(preview, table.ruleset, timed=True)
        result = full_line(preview.name, happened, preview, table.ruleset) or f"{preview.name}: no effect."
        text = "\n".join([f"If applied, {result}", *(f"⚠ {alert}" for alert in preview.alerts), text])
        steps = tuple(CardStep(preview.name, *step[:3]) for step in preview.steps)
    if question.input:
        text += (
            f"\nType /vb answer {question.id} and the {'number' if question.input == 'number' else 'answer'}."
        )
    buttons = tuple(
        Button(label, f"/vb answer {question.id} {choice}") for choice, label in question.labels.items()
    )
    return Card(id, seq, question.audience, text, question.users, steps, buttons, question.id)
