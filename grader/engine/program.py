"""An answer, and the files that it imports, as statements that can be run one at a time."""

from dataclasses import dataclass, field

from grader.engine.call import Place
from grader.engine.guest.loader import Module


@dataclass
class Program:
    entry: Module = field(default_factory=lambda: (False, []))
    modules: dict[str, Module] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)  # Of its cells, by label.
    places: list[Place] = field(default_factory=list)  # Of its statements, by number.
    actions: set[Place] = field(default_factory=set)  # They do more than define something.
    uncompiled: dict[Place, str] = field(default_factory=dict)

    def without(self, skipped: set[Place]) -> tuple[Module, dict[str, Module]]:
        def kept(module: Module) -> Module:
            return module[0], [s for s in module[1] if self.places[s[0]] not in skipped]

        return kept(self.entry), {name: kept(module) for name, module in self.modules.items()}
