from random import Random

import pytest


@pytest.mark.parametrize("share_of_arrivals", [0.4, 0.7])
def test_many_moves(Queue, seed, share_of_arrivals):
    """Hundreds of arrivals and departures keep their order"""
    rng, line, waiting = Random(seed), Queue(), []
    for _ in range(300):
        if not waiting or rng.random() < share_of_arrivals:
            waiting.append(rng.randrange(20))
            line.enqueue(waiting[-1])
        else:
            assert line.peek() == waiting[0]
            assert line.dequeue() == waiting.pop(0)
        assert len(line) == len(waiting)
