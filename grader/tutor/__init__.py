"""The tutor explains a failed check, and says only what a run has shown.

It first cuts the failing input down until it can be traced by hand. Then it asks the detectors in
`detectors.py`, in order, and shows the first `Finding` that one of them gives. A detector has three
kinds of evidence to go on:

1. A model of a mistake, with which the code agrees on the public small cases.
2. What a recording of that input shows, or a profile of a large one.
3. Python's own error, with the values at that line.

A detector may read a line that its evidence points to. It never searches the file's text, and
never depends on what a variable is called. Its sentence is true of the input printed above it, and
it marks a line only if that is the line at fault. With no finding, the learner gets the input
alone: silence is better than a wrong cause. A cause changes a mark only if an instructor has
priced it.
"""
