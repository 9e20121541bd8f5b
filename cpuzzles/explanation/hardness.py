"""How hard a puzzle's walk-through is, without the cost of writing it."""

from collections.abc import Iterable

from cpuzzles.explanation.implications import ONE_RULE, WHOLE_RULE
from cpuzzles.explanation.probing import PROBE, ROUNDS, SEARCH, Prober
from cpuzzles.explanation.rule_network import RuleNetwork
from cpuzzles.explanation.rulebook import Rulebook
from cpuzzles.kit import Budget, Model, Solution
from cpuzzles.propagation.domains import bit_of, is_single
from cpuzzles.propagation.propagator import COSTLY
from cpuzzles.propagation.store import Store


def hardest_step(model: Model, solution: Solution, budget: Budget, at_most: int = SEARCH) -> int:
    """The hardness, from 1 to 7, of the hardest step that the model's rules take to reach its only solution.

    Work stops as soon as it is known to be above `at_most`, and the answer is then `at_most + 1`. No solver is
    called, and a result below 7 proves that there is no other solution.
    """
    return reason_out(model, solution, budget, at_most)[0]


def reason_out(model: Model, solution: Solution, budget: Budget, at_most: int) -> tuple[int, list[int]]:
    """What `hardest_step` gives, and the indices of the cells that steps of hardness `at_most` leave open."""
    book = Rulebook(model)
    network = RuleNetwork(book, budget)
    if not network.too_wide.isdisjoint(network.variables):
        return min(SEARCH, at_most + 1), list(range(len(model.cells)))
    pairs = zip(network.variables, model.flat(solution), strict=True)
    truth = {variable: bit_of(network.values[variable], value) for variable, value in pairs}
    store = network.store(book.premises)
    cheap = Store(store.masks, (propagator for propagator in network.owner if propagator.priority < COSTLY), budget)
    cheap.propagate()
    if not (left := _open_cells(cheap, truth)) or at_most == ONE_RULE:
        return ONE_RULE + bool(left), left
    store.propagate()
    prober = Prober(store, truth, network.spellings, lambda start, hardness: hardness)
    hardest = WHOLE_RULE
    while left := _open_cells(store, truth):
        for hardness, rounds in enumerate(ROUNDS[: max(0, at_most + 1 - PROBE)], start=PROBE):
            before = len(store.trail)
            for variable, bit, _ in prober.refuted(rounds):
                store.keep(variable, ~bit)
                store.propagate()
            if len(store.trail) > before:
                hardest = max(hardest, hardness)
                break
        else:
            return min(SEARCH, at_most + 1), left
    return hardest, []


def _open_cells(store: Store, variables: Iterable[int]) -> list[int]:
    return [index for index, variable in enumerate(variables) if not is_single(store.masks[variable])]
