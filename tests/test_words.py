import pytest

from vttbridge.words import duration_text, fold, quoted


def test_folding_ignores_case_accents_and_the_kind_of_gap_or_quote():
    assert fold(" ZOË\u00a0 d’Arc-Søn_2 ") == "zoe d'arc son 2"


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(15, "1 round"), (180, "12 rounds"), (20, "20 s"), (195, "3 min 15 s"), (7_800, "2 h 10 min")],
)
def test_a_fights_lengths_are_told_in_rounds(seconds, text):
    assert duration_text(seconds, 15) == text


def test_a_long_value_is_cut_short():
    assert quoted("x" * 500) == '"' + "x" * 40 + '…"'
