from random import Random

from grader.steps import Args, Rules

from .networks import network


class WetRooms(Rules):
    large_size = 3000

    def inputs(self, rng: Random, size: int) -> Args:
        """Most drains run the same way along the network, so the water goes far."""
        names, links = network(rng, size)
        place = {name: number for number, name in enumerate(names)}
        onward = (tuple(sorted(link, key=place.__getitem__)) for link in links)
        back = (link for link in links if rng.random() < 0.3)
        return list(dict.fromkeys([*onward, *back])), rng.choice(names[:3])


WET_ROOMS = WetRooms()
