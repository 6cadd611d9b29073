"""Builds the lists in grader/course/words from Debian's `scowl` package (`apt install scowl`)."""

import codecs
import re
import shutil
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
SIZES = (10, 20, 35, 40, 50)
# They are fair in a dictionary, but a game or a viva should not put them to anyone.
UNFIT = "abuse crazy dead death die died dies dumb gun hate hell kill kills sex ugly war"
HERE = Path(__file__).resolve().parent
WORDS = HERE.parent / "grader" / "course" / "words"


def blocked() -> re.Pattern[str]:
    """The list is kept in ROT13, so that nobody comes upon it by accident."""
    lines = (HERE / "blocked_words.rot13").read_text().splitlines()
    entries = codecs.decode(" ".join(x for x in lines if not x.startswith("#")), "rot13").split()
    return re.compile("|".join(entry.replace("*", ".*") for entry in entries))


def words_up_to(largest: int) -> list[str]:
    sizes = [size for size in SIZES if size <= largest]
    lists = (SCOWL / f"{kind}-words.{size}" for kind in ("english", "american") for size in sizes)
    words = {word for path in lists for word in path.read_text("utf-8").split()}
    unwanted = blocked()
    return sorted(w for w in words if re.fullmatch("[a-z]+", w) and not unwanted.fullmatch(w))


def main() -> None:
    kept, everyday = words_up_to(50), [word for word in words_up_to(10) if 3 <= len(word) <= 5]
    everyday = [word for word in everyday if word not in UNFIT.split()]
    (WORDS / "english.txt").write_text("\n".join(kept) + "\n", newline="\n")
    (WORDS / "everyday.txt").write_text("\n".join(everyday) + "\n", newline="\n")
    shutil.copyfile(NOTICE, WORDS / "NOTICE")
    print(f"{len(kept):,} words")


if __name__ == "__main__":
    main()
