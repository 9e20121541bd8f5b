"""From the events that a search reports to records, and to the tree of nodes that they speak of."""

from collections.abc import Callable, Mapping
from functools import partial
from math import isfinite
from typing import Any

from cpuzzles.kit import Instance, Picture, Result
from cpuzzles.kit.plans import Move, Plans, State
from cpuzzles.kit.presentation import NothingToDraw, on_one_line, puzzle_picture
from cpuzzles.kit.result import as_lists
from cpuzzles.search.nodes import Describe, Node

Record = dict[str, Any]


class Tree:
    """Nodes are numbered from 0, each after its parent. There is a root for each search that the engine starts."""

    def __init__(self) -> None:
        self.events: list[Record] = []
        self.nodes: list[Node] = []
        self.parents: list[int | None] = []
        self.last_node: int | None = None  # the one to show at the end
        self.plan: list[int] = []  # the nodes along the plan that was found

    def add_event(self, event: str, details: Mapping[str, Any]) -> None:
        raise NotImplementedError

    def finish(self, result: Result) -> None:
        raise NotImplementedError

    def _add(self, node: Node, parent: int | None) -> int:
        self.nodes.append(node)
        self.parents.append(parent)
        return len(self.nodes) - 1


class ChoiceTree(Tree):
    """Of backtracking, and of random tries with restarts."""

    def __init__(self, describe: Describe, before_each_event: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self._describe, self._before_each_event = describe, before_each_event
        self._path: list[int] = []  # from the root to the node in hand
        self._has_restarted = False

    def add_event(self, event: str, details: Mapping[str, Any]) -> None:
        self._before_each_event()
        path = self._path
        if event == "start":
            if not self._has_restarted:  # all tries share one root
                path[:] = [self._add(self._describe(details), None)]
            return
        if event == "try":
            path.append(self._add(self._describe(details), path[-1]))
        elif event == "restart":
            self._has_restarted = True
            del path[1:]
        node = self.nodes[path[-1]]
        words = {"prune": node.if_dead_end, "solution": node.if_solved, "restart": "start again"}
        record = {"event": event, "node": path[-1], "parent": self.parents[path[-1]], "depth": len(path) - 1}
        self.events.append({**record, **node.facts, "text": words.get(event, node.text)})
        if event == "undo":
            path.pop()
        elif event == "solution":
            self.last_node = path[-1]

    def finish(self, result: Result) -> None:
        self._before_each_event()
        if self._path and (result.stopped or self.last_node is None):
            self.last_node = self._path[-1]


class StateTree(Tree):
    """Of a search over moves. A state that is reached again by a shorter way gets a second node."""

    def __init__(self, instance: Instance) -> None:
        super().__init__()
        self._instance = instance
        self._plans: Plans = instance.puzzle.plans
        self._node_of: dict[tuple[str, State], int] = {}

    def add_event(self, event: str, details: Mapping[str, Any]) -> None:
        state, direction = details["state"], details["direction"]
        figures = {name: _tidy(details[name]) for name in "ghf"}
        record: Record = {"event": event, "node": self._node_of.get((direction, state))}
        if event == "expand":
            if record["node"] is None:
                record["node"] = self._open(details, figures, None, "the start" if direction == "forward" else "a goal")
            record["parent"], text = self.parents[record["node"]], self.nodes[record["node"]].text
        else:
            parent, text = self._node_of[direction, details["parent"]], self._in_words(details)
            if details["is_opened"]:
                if record["node"] is not None:
                    record["replaces"] = record["node"]
                record["node"] = self._open(details, figures, parent, text)
            record |= {"parent": parent, "move": as_lists(details["move"]), "opened": details["is_opened"]}
            text += ", a shorter way there" if "replaces" in record else "" if record["opened"] else ", seen before"
        named = self.nodes[record["node"]].facts["state"] if record["node"] is not None else self._name(state)
        self.events.append({**record, "state": named, **figures, "direction": direction, "text": text})

    def finish(self, result: Result) -> None:
        """It ends on the goal or, in a search from both ends, where the two halves of the plan meet."""
        if result.solution is None:
            self.last_node = self.events[-1]["node"] if self.events else None
            return
        states = [self._plans.start(self._instance)]
        states += [made.after for made in self._plans.replay(self._instance, result.solution)]
        keys = [(direction, state) for direction in ("backward", "forward") for state in states]
        self.plan = [self._node_of[key] for key in keys if key in self._node_of]
        self.last_node = self.plan[-1] if self.plan else None

    def _open(self, details: Mapping[str, Any], figures: Record, parent: int | None, text: str) -> int:
        state, direction = details["state"], details["direction"]
        move = details.get("move") if direction == "forward" else None
        facts = {"state": self._name(state), **figures, "direction": direction}
        node = Node(partial(self._draw, state, move), text, label=str(figures["f"]), facts=facts)
        self._node_of[direction, state] = number = self._add(node, parent)
        return number

    def _in_words(self, details: Mapping[str, Any]) -> str:
        if details["direction"] == "backward":
            return "one move back"
        return self._plans.say(self._instance, details["parent"], details["move"])

    def _name(self, state: State) -> str:
        if self._plans.as_instance:
            return on_one_line(self._plans.as_instance(self._instance, state)).splitlines()[-1]
        return " ".join(map(str, state)) if isinstance(state, tuple) else str(state)

    def _draw(self, state: State, move: Move | None) -> Picture:
        if self._plans.draw:
            picture: Picture = self._plans.draw(self._instance, state, move)
            return picture
        if self._plans.as_instance:
            return puzzle_picture(self._plans.as_instance(self._instance, state))
        raise NothingToDraw("the puzzle's `plans` have no `draw`")


def _tidy(number: float) -> float | None:
    """3 and not 3.0. JSON has no infinity, so that is None."""
    if not isfinite(number):
        return None
    return int(number) if number == int(number) else round(float(number), 6)
