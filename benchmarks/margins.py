"""Prints each speed limit's margin on both sides.  python benchmarks/margins.py [STEP...]"""

import sys

from grader import course
from grader.authoring.margins import margins

if __name__ == "__main__":
    holds = True
    for step in course.select_steps(sys.argv[1:] or ["all"]):
        print(step.heading)
        for margin in margins(step, seed="margins"):
            print(" ", " " if margin.holds else "!", margin, flush=True)
            holds &= margin.holds
    sys.exit(0 if holds else 1)
