"""Programs whose recordings are easy to misread, by the step that each is for."""

GRAPH_FIRST = """
from collections import deque
def ladder_length(begin, end, word_list):
    words = [begin] + word_list
    links = {}
    for word in words:
        links[word] = []
        for other in words:
            if sum(a != b for a, b in zip(word, other)) == 1:
                links[word].append(other)
    seen = {begin}
    queue = deque([(begin, 1)])
    while queue:
        word, length = queue.popleft()
        if word == end:
            return length
        for other in links[word]:
            if other not in seen:
                seen.add(other)
                queue.append((other, length + 1))
    return 0
"""
OWN_QUEUE = """
class Line:
    def __init__(self):
        self.items = []
    def add(self, item):
        self.items.append(item)
    def take(self):
        return self.items.pop(0)

def ladder_length(begin, end, word_list):
    left, line = set(word_list) - {begin}, Line()
    line.add((begin, 1))
    while len(line.items) > 0:
        word, length = line.take()
        if word == end:
            return length
        for other in sorted(left):
            if sum(a != b for a, b in zip(word, other)) == 1:
                left.remove(other)
                line.add((other, length + 1))
    return 0
"""
COLUMN_FIRST = """
from collections import deque
def shortest_clear_path(grid):
    size = len(grid)
    if grid[0][0] == 1:
        return -1
    seen, queue = {(0, 0)}, deque([(0, 0, 1)])
    while queue:
        x, y, cells = queue.popleft()
        if x == size - 1 and y == size - 1:
            return cells
        for a in (x - 1, x, x + 1):
            for b in (y - 1, y, y + 1):
                if 0 <= a < size and 0 <= b < size and grid[b][a] == 0 and (a, b) not in seen:
                    seen.add((a, b))
                    queue.append((a, b, cells + 1))
    return -1
"""
OTHER_STYLES = {
    (4, "graph first"): GRAPH_FIRST,
    (4, "graph first, with wrong moves"): GRAPH_FIRST.replace("== 1:", "<= 2:"),
    (4, "a class for the queue"): OWN_QUEUE,
    (4, "a class, with wrong moves"): OWN_QUEUE.replace(
        "zip(word, other)", "zip(word[1:], other[1:])"
    ),
    (11, "column first"): COLUMN_FIRST,
    (11, "column first, with wrong moves"): COLUMN_FIRST.replace("(x - 1, x, x + 1)", "(x, x + 2)"),
}
