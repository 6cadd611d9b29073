from random import Random

from grader.steps import Args, Problem, SearchRules

Node = tuple[int, int, bool]


class StepsOut(SearchRules):
    unit, counts_start, nothing, noun = "steps", False, -1, "way out"
    legend = "A square is (row, column). A * marks that you have the key."
    large_size = 2500

    def inputs(self, rng: Random, size: int) -> Args:
        """A wall with a door or two splits the plan, and the key is mostly on your side."""
        height = max(1, round(size**0.5) - 1)
        width, wall = height + 4, height // 2 + 3
        plan = [[rng.choice("......#") for _ in range(width)] for _ in range(height)]
        for row in plan:
            row[wall] = "#"
        for sign in rng.choice(["D", "D", "DD", "D."]):
            rng.choice(plan)[wall] = sign
        rng.choice(plan)[-1] = "E"
        near = [(r, c) for r in range(height) for c in range(wall)]
        for sign, (r, c) in zip(rng.choice(["SK", "SK", "SK", "SK", "S"]), rng.sample(near, 2)):
            plan[r][c] = sign
        rows = ["".join(row) for row in plan]
        return ([row[::-1] for row in rows] if rng.random() < 0.5 else rows,)

    def problem(self, plan: list[str]) -> Problem[Node]:
        signs = {(r, c): sign for r, row in enumerate(plan) for c, sign in enumerate(row)}

        def moves(node: Node) -> list[Node]:
            r, c, has_key = node
            beside = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
            closed = "#" if has_key else "#D"
            free = (square for square in beside if signs.get(square, "#") not in closed)
            return [(*square, has_key or signs[square] == "K") for square in free]

        starts = [(*square, False) for square in signs if signs[square] == "S"]
        return Problem(starts, lambda node: signs[node[:2]] == "E", moves)

    def name(self, node: Node) -> str:
        return f"{node[:2]}{'*' if node[2] else ''}"

    def is_valid(self, *args: list[str]) -> bool:
        text = "".join(args[0])
        is_even = len(set(map(len, args[0]))) == 1 and set(text) <= set("SEKD#.")
        return is_even and text.count("S") == text.count("E") == 1 >= text.count("K")


STEPS_OUT = StepsOut()
