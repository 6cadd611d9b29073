"""Work that was saved, pasted or named in the wrong way is read, or its trouble is named."""

from html import escape
from textwrap import indent

import pytest

from grader import storage
from grader.errors import BadInput
from grader.submission.answers import Submission
from grader.submission.files import entries_at, read_entries
from grader.tutor.leftovers import reused_names
from helpers import COURSE, encoded, notebook, solution, stub, write_files

RIGHT = solution(2)
WRONG = "def levels(start, neighbours):\n    return []\n"


def fenced(code):
    return f"# My answer\n\nRun it:\n\n```\n$ python a.py\n```\n\n```python\n{code}```\n\nThanks!\n"


def online(code, line="<p>{}</p>"):
    lines = (escape(one).replace("  ", "&nbsp; ") for one in code.split("\n"))
    body = "".join(map(line.format, lines))
    return f"<!DOCTYPE html><html><body><p>Here's my code:</p>{body}<p>Thanks.</p></body></html>"


@pytest.fixture
def handed_in(tmp_path):
    return lambda files: read_entries(entries_at(write_files(tmp_path, files)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_what_a_text_says_of_encodings_does_not_change_its_own(encoding):
    text = "# coding: latin-1\nopen(name, encoding='latin-1')  # José, Martí\n"
    assert storage.decoded("a.py", text.encode(encoding)) == text


def test_utf_16_that_is_cut_short_is_refused():
    with pytest.raises(BadInput, match="not UTF-8"):
        storage.decoded("a.py", "cat".encode("utf-16")[:-1])


READ = {
    "a notebook from a browser": {"hw.ipynb.json": notebook(RIGHT)},
    "a notebook with no ending": {"hw": notebook(RIGHT)},
    "a notebook called .py": {"hw.py": notebook(RIGHT)},
    "a script called .ipynb": {"hw.ipynb": RIGHT},
    "fences in a script": {"a.py": f"```python\n{RIGHT}```\n"},
    "one fence left in a script": {"a.py": f"```python\n{RIGHT}"},
    "Markdown": {"answer.md": fenced(RIGHT)},
    "Markdown by indent": {"answer.md": "Mine:\n\n" + indent(RIGHT, "    ")},
    "a note": {"answer.txt": f"Dear teacher, here it is\n\n{RIGHT}\nBest wishes\n"},
    "online text": {"onlinetext.html": online(RIGHT)},
    "online text with breaks": {"onlinetext.html": online(RIGHT, "<span>{}</span><br>")},
    "online text as a code sample": {"text.html": f"<p>Hi!</p><pre>{escape(RIGHT)}</pre>Bye"},
    "online text beside a stub": {"onlinetext.html": online(RIGHT), "s02_levels.py": stub(2)},
    "online text beside another step": {"onlinetext.html": online(RIGHT), "a.py": solution(1)},
    "a README beside online text": {"onlinetext.html": online(RIGHT), "README.md": fenced(WRONG)},
    "a README beside Markdown": {"answer.md": fenced(RIGHT), "README.md": fenced(WRONG)},
    "an essay with the step's name": {"a.py": RIGHT, "s02_levels.md": fenced(WRONG)},
    "an old download beside the answer": {"a.py": RIGHT, "s02_levels.ipynb.json": notebook(WRONG)},
    "a long word list": {"a.py": RIGHT, "words.txt": "def f(\n" * 200_000},
}


@pytest.mark.parametrize("files", READ.values(), ids=READ)
def test_read(check, handed_in, files):
    result, _ = check(handed_in(files), step=2)
    assert result.passed, result.failures[0].feedback.message


@pytest.mark.parametrize("code", [WRONG, WRONG + "if", RIGHT.replace("def levels", "def levles")])
def test_a_readme_does_not_displace_an_attempt(handed_in, code):
    submission = Submission(COURSE, handed_in({"a.py": code, "README.md": fenced(RIGHT)}))
    assert "README.md" not in [answer.source.name for answer in submission.answers.values()]


@pytest.mark.parametrize("essay", ["I used a queue.", fenced("def levels(start, links): ...\n")])
def test_an_essay_is_no_code(handed_in, essay):
    submission = Submission(COURSE, handed_in({"a.py": solution(1), "essay.md": essay}))
    assert [source.name for source in submission.sources] == ["a.py"]


OWN_QUEUE = "class Queue(list):\n    enqueue = list.append\n"


def needing(imports, line):
    return f"{imports}\n" + RIGHT.replace("    found = []", f"    {line}\n    found = []")


SHADOWS = {
    "from": {"a.py": needing("from queue import Queue", "Queue().enqueue(1)")},
    "import": {"a.py": needing("import queue as q", "q.Queue().enqueue(1)")},
    "star": {"a.py": needing("from queue import *", "Queue().enqueue(LifoQueue())")},
    "in the function": {"a.py": needing("", "import queue; queue.Queue().enqueue(1)")},
    "relative": {"a.py": needing("from .queue import Queue", "Queue().enqueue(1)")},
    "through a helper": {
        "a.py": needing("import util", "util.Queue().enqueue(1)"),
        "util.py": "from queue import Queue",
    },
    "written by a notebook": {
        "a.ipynb": notebook(
            f"%%writefile heapq.py\n{OWN_QUEUE}", needing("import heapq", "heapq.Queue()")
        )
    },
    "the library keeps its own": {
        "a.py": needing(
            "import queue, concurrent.futures as f",
            "queue.Queue().enqueue(f.ThreadPoolExecutor().submit(int).result())",
        ),
        "queue.py": OWN_QUEUE + "SimpleQueue = None",
    },
    "built on the standard one": {
        "a.py": needing("from queue import Queue", "Queue().put(1)"),
        "queue.py": "import queue\ndef Queue(): return queue.Queue()",
    },
    "the answer itself": {"queue.py": needing("from queue import Queue", "Queue().put(1)")},
    "in another folder": {"new/a.py": needing("from queue import Queue", "Queue().put(1)")},
    "a stray file": {"a.py": needing("import string", "string.digits"), "string.py": "x = 1"},
    "built in": {"a.py": needing("import time", "time.time()"), "time.py": "time = 1"},
}


@pytest.mark.parametrize("files", SHADOWS.values(), ids=SHADOWS)
def test_a_file_with_a_standard_modules_name(check, files):
    result, notes = check({"queue.py": OWN_QUEUE} | files, step=2)
    assert result.passed, result.failures[0].feedback.message
    assert not notes


CAUSES = {
    "curly quotes": (WRONG + "x = “a”\ny = ”", 'a plain ". There is one on each of lines 3, 4'),
    "no-break spaces": (WRONG.replace("    ", "\xa0" * 4), "Retype it as an ordinary space"),
    "a dash": (WRONG + "x = 2 – 1", "Retype it as a plain -"),
    "a wide bracket": (WRONG + "x = （1)", "Retype it as a plain ("),
    "no width": (WRONG + "x\u200b = 1", "It cannot be seen"),
    "tabs": (WRONG + "\tpass", "Use spaces only"),
    "a prompt": (f">>> {WRONG}", "The prompt was copied"),
    "line numbers": (f"1 {WRONG}", "Line numbers were copied"),
    "rich text": ("{\\rtf1\\ansi\n" + WRONG, "rich text"),
    "a conflict": (f"<<<<<<< HEAD\n{WRONG}=======\n{RIGHT}>>>>>>> main\n", "merge conflict"),
    "a step is missing": (
        needing("from s01_neighbours import one_apart", "one_apart"),
        "needs s01_neighbours.py, and that file is missing",
    ),
    "a helper is missing": (needing("", "import util"), "the file util.py is missing"),
}


@pytest.mark.parametrize(("code", "cause"), CAUSES.values(), ids=CAUSES)
def test_the_cause_is_named(check, code, cause):
    result, _ = check(code, step=2)
    assert cause in " ".join(result.failures[0].feedback.message.split())


@pytest.mark.parametrize("padding", [0, 3_000_000])
def test_a_merge_conflict_in_a_notebook(padding):
    text = notebook(RIGHT).replace("\n", "\n<<<<<<< HEAD\n=======\n>>>>>>> main\n", 1)
    with pytest.raises(BadInput, match="merge conflict"):
        Submission(COURSE, encoded({"a.ipynb": text + " " * padding}))


@pytest.mark.parametrize(
    ("later", "name"),
    [
        ("letters = list('cat')", "letters"),
        ("for letters in ['cat']: pass", "letters"),
        ("def near(word): return []", "near"),
        ("list = [1]", "list"),
        ("letters = 'abc'", None),
        ("word = start = 'cat'", None),
        ("print([letters for letters in 'cat'])", None),
    ],
)
def test_a_name_that_a_later_cell_reuses(later, name):
    first = "letters = 'abc'\ndef near(word): return [word + c for c in letters]"
    answer = "def levels(start, neighbours): return list(near(start))"
    submission = Submission(COURSE, encoded({"a.ipynb": notebook(first, answer, later)}))
    notes = reused_names(submission.answers["levels"]).values()
    expected = [f"a.ipynb, cell 3, line 1 gives `{name}`"] if name else []
    assert [note.partition(" a new value")[0] for note in notes] == expected
