from .built_in import suites
from .built_in.ladders import WordRules


class LadderLength(WordRules):
    letters_and_positions = suites.letters_and_positions
    crowded_words = suites.crowded
    long_ladder = suites.sparse


LADDER_LENGTH = LadderLength()
