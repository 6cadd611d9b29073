import pytest


def test_order(Queue):
    """The first item in is the first out"""
    line = Queue()
    line.enqueue("cat")
    line.enqueue("cot")
    assert line.dequeue() == "cat"
    line.enqueue("cog")
    assert line.dequeue() == "cot"
    assert line.dequeue() == "cog"


def test_length(Queue):
    """Its length counts what is waiting, and peeking takes nothing away"""
    line = Queue()
    assert len(line) == 0
    line.enqueue(None)
    line.enqueue("cat")
    assert line.peek() is None
    assert len(line) == 2
    line.dequeue()
    assert len(line) == 1


def test_empty(Queue):
    """An empty queue raises IndexError, and can be used again"""
    line = Queue()
    with pytest.raises(IndexError):
        line.dequeue()
    with pytest.raises(IndexError):
        line.peek()
    line.enqueue("cat")
    assert line.dequeue() == "cat"


def test_apart(Queue):
    """Two queues share nothing, and an item comes out as the very one that went in"""
    one, other, ladder = Queue(), Queue(), ["cat", "cot"]
    one.enqueue(ladder)
    assert len(other) == 0
    assert one.dequeue() is ladder
