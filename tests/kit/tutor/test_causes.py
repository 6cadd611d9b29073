"""Attempts in a student's own style get their true cause, and no claim that is false."""

import pytest

from helpers import solution

APART = "def apart(a, b): return sum(x != y for x, y in zip(a, b))\n"
SUM_OF_TURNS = "def open_lock(dead, target): return sum(min(int(x), 10 - int(x)) for x in target)"


def told(check, code, step):
    return check(code, step)[0].to_fix_first.feedback.message


def test_a_walk_without_a_queue_is_followed_to_its_end(check):
    code = """def ladder_length(begin, end, word_list):
    left, length = set(word_list) - {begin}, 1
    word = begin
    while word != end:
        near = sorted(other for other in left if apart(word, other) == 1)
        if not near:
            return 0
        word = max(near, key=lambda other: -apart(other, end))
        left.remove(word)
        length += 1
    return length"""
    message = told(check, APART + code, 4)
    assert "never gets its turn" not in message and "It follows one route" in message


def test_a_wrong_move_is_not_put_on_the_def_line(check):
    code = """def min_mutations(start, end, bank):
    left, level, count = set(bank), {start}, 0
    while level and end not in level:
        left -= level
        level = left & {other for gene in level for other in mutations(gene)}
        count += 1
    return count if level else -1

def mutations(gene):
    return [gene[:i] + base + gene[i + 1:] for i in range(8) for base in "acgt"]"""
    feedback = check(code, 9)[0].to_fix_first.feedback
    assert "does not join `level`" in feedback.message and feedback.place is None


def test_turns_inside_a_generator_expression_are_not_denied(check):
    code = """def ladder_length(begin, end, word_list):
    left, level, length = set(word_list), {begin}, 1
    while level and length < 3:
        if end in level:
            return length
        left -= level
        level = set(b for a in level for b in left if apart(a, b) == 1)
        length += 1
    return 0"""
    message = told(check, APART + code, 4)
    assert "without having its turn" not in message and "reaches the goal, cog" in message


def test_a_list_that_is_shortened_under_its_loop(check):
    code = """def min_mutations(start, end, bank):
    left, waiting = list(bank), [(start, 0)]
    for gene, count in waiting:
        if gene == end:
            return count
        for other in left:
            if apart(gene, other) == 1:
                left.remove(other)
                waiting.append((other, count + 1))
    return -1"""
    assert "shortens `left` while line 7 is going through it" in told(check, APART + code, 9)


LADDER = """def shortest_ladder(begin, end, word_list):
    left, paths = set(word_list) - {begin}, [(begin, [begin])]
    while paths:
        word, path = paths.pop(0)
        if word == end:
            return path
        for other in sorted(other for other in left if apart(word, other) == 1):
            left.remove(other)
            GROW
    return []"""


@pytest.mark.parametrize(
    ("grow", "cause"),
    [
        ("path.append(other)\n            paths.append((other, path))", "it has held before"),
        ("paths.append((other, [other]))", "the last word alone"),
        (
            "paths.append((other, [w for w in path if w != begin] + [other]))",
            "leaves out the first word",
        ),
    ],
)
def test_ladders_that_are_put_together_wrongly(check, grow, cause):
    assert cause in told(check, APART + LADDER.replace("GROW", grow), 6)


@pytest.mark.parametrize(
    ("step", "code", "cause"),
    [
        (4, "def ladder_length(a, b, words): return apart(a, b) + 1", "how many letters differ"),
        (9, "def min_mutations(a, b, bank): return apart(a, b)", "how many letters differ"),
        (10, SUM_OF_TURNS, "no dead ends"),
    ],
)
def test_answers_that_pass_over_part_of_the_input(check, step, code, cause):
    assert cause in told(check, APART + code, step)


def test_a_goal_that_is_never_held_is_not_said_to_be_reached(check):
    code = """def ladder_length(begin, end, word_list):
    word, length = begin, 1
    while word != end:
        for i in range(len(word)):
            guess = word[:i] + end[i] + word[i + 1:]
            if guess != word and guess in word_list:
                word = guess
                break
        else:
            return 0
        length += 1
    return length"""
    assert "reaches the goal" not in told(check, code, 4)


PARENTS = """def shortest_ladder(begin, end, word_list):
    parents, waiting = {}, [begin]
    for word in waiting:
        for other in [other for other in word_list if apart(word, other) == 1]:
            if other not in waiting:
                waiting.append(other)
            parents[other] = word
    ladder = [end] if end in waiting else []
    while ladder and ladder[-1] != begin:
        ladder.append(parents[ladder[-1]])
    return ladder[::-1]"""
SWAP = """def meet_in_the_middle(begin, end, neighbours):
    near, far, seen, length = {begin}, {end}, {begin, end}, 2
    while near and far:
        found = set()
        for word in near:
            found.update(neighbours(word))
        if found & far:
            return length
        near, seen, length = found - seen, seen | found, length + 1
        near = far
        far = near
    return 0"""
COUNT = """def one_apart(a, b):
    count = 0
    for x, y in zip(a, b):
        if x != y:
            count =+ 1
    return count == 1 and len(a) == len(b)"""
UNFINISHED = PARENTS.partition("    ladder = ")[0] + "    return []"
NESTED = """def levels(start, neighbours):
    level = [start]
    while level:
        level = [neighbours(word) for word in level]"""


@pytest.mark.parametrize(
    ("step", "code", "cause"),
    [
        (6, PARENTS, 'is changed from "cat" to "cog"'),
        (6, UNFINISHED, "takes the goal, cot, and then returns []"),
        (5, SWAP, "near, far = far, near"),
        (1, COUNT, "count += 1"),
        (2, NESTED, "`extend` adds each"),
    ],
    ids=["parents", "unfinished", "swap", "count", "nested"],
)
def test_the_cause_is_found_on_another_line(check, step, code, cause):
    result, _ = check(APART + code, step)
    assert cause in result.to_fix_first.feedback.message and "no-visited" not in result.mistakes


TRAIL = """def all_ladders(begin, end, word_list):
    parents, waiting = {begin: []}, [begin]
    for word in waiting:
        for other in word_list:
            if apart(word, other) == 1 and other not in parents:
                parents[other] = [word]
                waiting.append(other)
    found, trail = [], [end]
    def back(word):
        if word == begin:
            found.append(trail[:])
            return [word]
        for parent in parents.get(word, []):
            trail.append(parent)
            back(parent)
            trail.pop()
    back(end)
    return [ladder[::-1] for ladder in found]"""


def test_one_ladder_is_not_blamed_on_a_stop_that_is_not_there(check):
    assert check(APART + TRAIL, 8)[0].mistakes == ["mid-level-marking"]


def test_a_shared_list_is_found_although_the_answer_is_a_copy(check):
    assert "it is the same list" in told(check, APART + TRAIL.replace("trail[:]", "trail"), 8)


def test_a_deque_that_never_grows_gets_no_note(check):
    code = solution(4).replace("    seen =", "    goal = deque([end])\n    seen =")
    assert check(code.replace("word == end", "word in goal"))[1] == ()


@pytest.mark.parametrize(
    "line",
    ["logging.warning('%s', queue)", "pprint.pprint(queue)", "pprint.pp(seen)", "print(queue)"],
)
def test_forgotten_output_costs_no_marks(check, line):
    code = solution(4).replace("        if word == end", f"        {line}\n        if word == end")
    assert check(f"import logging, pprint\n{code}")[0].passed


def test_text_that_is_costly_to_make_is_pointed_out(check):
    code = solution(4).replace(
        "        if word ==", "        print(f'{queue}')\n        if word =="
    )
    assert "goes into printing" in told(check, code, 4)


def test_a_renamed_stub_is_not_called_unwritten(check):
    files = {"s04_word_ladder.py": solution(4).replace("def ladder_length", "def bfs")}
    assert "has a function called bfs" in told(check, files, 4)


def test_a_file_may_be_imported_by_its_name(check):
    code = "import importlib\nsearch = importlib.import_module('mine').search\n"
    code += "def ladder_length(begin, end, words): return search(begin, end, words)"
    assert check({"a.py": code, "mine.py": solution(4).replace("ladder_length", "search")})[
        0
    ].passed


def test_tracing_back_from_a_goal_that_was_not_reached(check):
    code = PARENTS.replace(" if end in waiting else []", "").replace(
        "   parents[o", "       parents[o"
    )
    assert "raises an error when there is no ladder" in told(check, APART + code, 6)


STACK = solution(4).replace("popleft", "pop")


def test_with_two_faults_each_input_gets_the_one_that_it_shows(check):
    result, _ = check(STACK.replace("(begin, 1)", "(begin, 0)"))
    first = result.to_fix_first.feedback
    assert first.mistake == "counts-changes" and "inputs with a single path" in first.message


def test_only_the_line_at_fault_is_marked(check):
    dives = check(STACK)[0].to_fix_first.feedback
    assert "queue.pop()" in STACK.split("\n")[dives.place[1] - 1]
    breaks = solution(3).replace(
        "append(other)\n", "append(other)\n            else:\n                break\n"
    )
    place = check(breaks, 3)[0].to_fix_first.feedback.place
    assert breaks.split("\n")[place[1] - 1].strip() == "break"
    assert check(solution(10).replace("(1, -1)", "(1,)"), 10)[0].to_fix_first.feedback.place is None


def test_wrong_code_is_not_called_slow_as_well(check):
    result, _ = check(STACK.replace("set(word_list)", "word_list"))
    assert "timeout" in {one.feedback.outcome for one in result.failures}
    assert len({one.feedback.message for one in result.failures}) == 1


def test_a_queues_missing_method_is_not_called_python_2(check):
    code = "import queue\ndef levels(start, neighbours): queue.Queue().append(start)"
    message = told(check, code, 2)
    assert "has no append" in message and "Python 2" not in message


def test_swapped_arguments_are_seen_whatever_the_helper_calls_them(check):
    code = """def near(a, b):
    return [a[:i] + "o" + a[i + 1:] for i in range(3) if a[:i] + "o" + a[i + 1:] in b]

def ladder_length(begin, end, word_list):
    return len(near(set(word_list), begin))"""
    assert "The arguments of near are the wrong way round" in told(check, code, 4)


def test_a_count_taken_from_the_wrong_end_of_its_list_is_not_blamed_on_levels(check):
    code = """def ladder_length(begin, end, word_list):
    todo, counts, seen = [begin], [1], {begin}
    while todo:
        word = todo.pop(0)
        count = counts.pop()
        if word == end:
            return count
        for other in word_list:
            if other not in seen and apart(word, other) == 1:
                seen.add(other)
                todo.append(other)
                counts.append(count + 1)
    return 0"""
    feedback = check(APART + code)[0].to_fix_first.feedback
    assert feedback.mistake is None and "It was set on line 6" in feedback.message


def test_an_endless_walk_back_is_not_blamed_on_the_search(check):
    code = (
        solution(6)
        .replace("= {begin: None}", "= {}")
        .replace("parent[word]\n", "parent.get(word)\n")
    )
    result, _ = check(code, 6)
    assert "late-marking" not in result.mistakes and "no-visited" not in result.mistakes


def test_a_search_that_the_recording_cannot_follow_is_not_accused(check):
    code = """def open_lock(deadends, target):
    dead, level, turns = {int(code) for code in deadends}, {0}, 0
    while level := level - dead:
        if int(target) in level:
            return turns
        dead |= level
        moves = (1, -1, 10, -10, 100, -100, 1000, -1000)
        level, turns = {(code + move) % 10000 for code in level for move in moves}, turns + 1
    return -1"""
    message = told(check, code, 10)
    assert "expected 1" in message and "wrong move" not in message


NEAR = APART + "def neighbours(a, words): return [b for b in sorted(words) if apart(a, b) == 1]\n"


def test_a_fault_in_building_the_ladders_is_not_blamed_on_the_goal_test(check):
    code = """from collections import defaultdict
def all_ladders(begin, end, word_list):
    words = set(word_list)
    depth = {begin: 0}
    parents = defaultdict(list)
    q = [begin]
    for w in q:
        for n in neighbours(w, words):
            if n not in depth:
                depth[n] = depth[w] + 1
                q.append(n)
            if depth[n] >= depth[w]:
                parents[n].append(w)
    def build(w):
        if w == begin:
            return [[begin]]
        return [p + [w] for x in parents[w] for p in build(x)]
    return build(end)"""
    message = told(check, NEAR + code, 8)
    assert "RecursionError" in message and "wrong move" not in message


def test_routes_that_replace_others_are_seen_to_be_lost_there(check):
    code = """def all_ladders(begin, end, word_list):
    left = set(word_list)
    layer = {begin: [[begin]]}
    while layer:
        if end in layer:
            return layer[end]
        left.difference_update(layer)
        nxt = {}
        for w, routes in layer.items():
            for n in neighbours(w, left):
                nxt[n] = [r + [n] for r in routes]
        layer = nxt
    return []"""
    message = told(check, NEAR + code, 8)
    assert "is changed from" in message and "had kept every link" not in message


def test_a_search_that_keeps_only_distances_is_not_said_to_drop_a_link(check):
    code = """def all_ladders(begin, end, word_list):
    words = set(word_list)
    dist = {begin: 0}
    q = [begin]
    for w in q:
        for n in neighbours(w, words):
            if n not in dist:
                dist[n] = dist[w] + 1
                q.append(n)
    if end not in dist:
        return []
    words.add(begin)
    res = []
    def backtrack(w, path):
        path.append(w)
        if w == begin:
            res.append(path[::-1])
        for n in neighbours(w, words):
            if dist.get(n) == dist[w] - 1:
                backtrack(n, path)
    backtrack(end, [])
    return res"""
    message = told(check, NEAR + code, 8)
    assert "returned" in message and "is not kept" not in message


def test_asking_about_the_wrong_word_is_not_called_a_missing_visited_set(check):
    code = """def levels(start, neighbours):
    output = []
    frontier = [start]
    while len(frontier):
        output.append(frontier)
        temp = []
        for word in frontier:
            temp.extend(neighbours(start))
        frontier = temp
    return output"""
    message = told(check, code, 2)
    assert "neighbours of cat, not of cot" in message and "Remember" not in message


def test_the_far_end_taken_apart_is_not_called_an_illegal_move(check):
    code = """def meet_in_the_middle(begin, end, neighbours):
    a = {begin}
    b = set(end)
    visited = a | b
    hops = 0
    while a and b:
        hops += 1
        around = set()
        for w in a:
            around |= set(neighbours(w))
        if not around.isdisjoint(b):
            return hops
        a, b = b, around - visited
        visited |= around
    return 0"""
    message = told(check, code, 5)
    assert "gets the letters of" in message and "wrong move" not in message


@pytest.mark.parametrize(
    ("right", "slip", "advice"),
    [
        ("        level = children", "    level = children", "inside the loop: replace it"),
        ("extend(neighbours(", "extend(Neighbours(", "calls the name of a type"),
    ],
)
def test_a_beginners_slip_in_step_2_gets_advice_that_fits(check, right, slip, advice):
    assert advice in told(check, solution(2).replace(right, slip), 2)


LEVELS = """def levels(start, neighbours):
    found, ring, outer = [], [start], []
    while ring:
        found.append(ring)
        for node in ring:
            outer.extend(neighbours(node))
        ring = outer
    return found"""
MEETING = """def meet_in_the_middle(begin, end, neighbours):
    moving, resting, seen, count = {begin}, {end}, {begin, end}, 1
    while moving and resting:
        count += 1
        landed = {to for word in moving for to in neighbours(word)}
        if landed & resting:
            return count
        moving, resting = resting, landed - seen
        seen = seen | landed
    return 0"""


@pytest.mark.parametrize(
    ("step", "code", "words"),
    [
        (2, LEVELS, "`outer` is never emptied"),
        (3, solution(3).replace("popleft()", "popleft"), "with round brackets"),
        (5, MEETING.replace("{begin}, {end},", "set(begin), set(end),"), "gets the letters of"),
        (
            5,
            MEETING.replace("landed & resting", "landed and resting"),
            "`a & b` gives what they share",
        ),
    ],
    ids=["one list for every level", "no brackets", "a set of letters", "and for &"],
)
def test_a_beginners_slip_is_named(check, step, code, words):
    assert words in check(code, step)[0].to_fix_first.feedback.message


LOCK = """import heapq
def turned(code):
    moves = [(i, d) for i in range(4) for d in (1, -1)]
    return [code[:i] + str((int(code[i]) + d) % 10) + code[i + 1:] for i, d in moves]
def open_lock(deadends, target):
    def far(code):
        gaps = [abs(int(a) - int(b)) for a, b in zip(code, target)]
        return sum(min(gap, 10 - gap) for gap in gaps)
    seen, turns = {"0000", *deadends}, 0
    if "0000" in deadends:
        return -1
"""
BY_A_HEAP = """    heap = [(0, 0, "0000")]
    while heap:
        _, turns, code = heapq.heappop(heap)
        if code == target:
            return turns
        for other in turned(code):
            if other not in seen:
                seen.add(other)
                heapq.heappush(heap, (far(other), turns + 1, other))
    return -1"""
ON_THE_SPOT = """    code = "0000"
    while code != target:
        options = [other for other in turned(code) if other not in seen]
        if not options:
            return -1
        code = min(options, key=far)
        seen.add(code)
        turns += 1
    return turns"""


@pytest.mark.parametrize("search", [BY_A_HEAP, ON_THE_SPOT], ids=["by a heap", "on the spot"])
def test_a_greedy_search_of_the_lock_is_named(check, search):
    assert "greedy" in check(LOCK + search, 10)[0].mistakes
