"""One instance: each of its models against the checker."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random
from typing import Any

from cpuzzles.explanation.oracle import Values
from cpuzzles.explanation.rulebook import Rulebook
from cpuzzles.kit import Budget, InputError, Instance, Model, Puzzle, Solution, Stopped, Task
from cpuzzles.search.engines import hand_written_engines
from cpuzzles.solving.choice import Choice, available, choose
from cpuzzles.solving.export import needed_options
from cpuzzles.solving.model_search import ModelSearch, build_model
from cpuzzles.solving.runner import Limits, Run, instance_of
from cpuzzles.verification import plans, sampling
from cpuzzles.verification.candidates import Candidates, values_of
from cpuzzles.verification.model_audit import ModelAudit
from cpuzzles.verification.outcome import Fault, Report

ENGINE_SOLUTIONS, ENGINE_SECONDS = 100, 5.0
MOST_DRIVEN_MODELS = 4  # the last few that a puzzle's own `drive` builds

Arguments = Mapping[str, Any]


def audit(subject: Instance | Model, limits: Limits) -> Report:
    work = Audit(subject, limits.budget())
    try:
        work.run()
    except KeyboardInterrupt:
        work.report = replace(work.report, stopped="interrupt")
    except Stopped as stop:
        work.report = replace(work.report, stopped=stop.cause)
    return replace(work.report, models=tuple(each.coverage for each in work.audits), seconds=work.budget.seconds)


class Audit:
    def __init__(self, subject: Instance | Model, budget: Budget) -> None:
        instance = instance_of(subject)
        assert instance
        self.subject, self.instance, self.puzzle, self.budget = subject, instance, instance.puzzle, budget
        self.random = Random(budget.use_seed())
        self.report = Report(subject=instance, seed=budget.use_seed())
        self.audits: list[ModelAudit] = []
        self.solutions: list[Solution] = []  # from a hand-written engine
        self.are_best = False  # those solutions are proved best

    def run(self) -> None:
        self._ask_hand_written_engines()
        if isinstance(self.subject, Model):
            self._audit({"the model": self.subject})
            return
        for arguments in self._arguments():
            choices = (Choice("cpsat", model_options=options) for options in _encodings(self.puzzle, arguments))
            self._audit(
                {
                    _title({**choice.model_options, **arguments}): build_model(
                        self.instance, choice, self.budget, **arguments
                    )
                    for choice in choices
                }
            )
        if self.puzzle.plans:
            self._audit_plans()

    def _ask_hand_written_engines(self) -> None:
        """Take the solutions of the first engine that has any, or proves that there are none."""
        instance, puzzle = self.instance, self.puzzle
        for engine in hand_written_engines(puzzle):
            task = Task("all", ENGINE_SOLUTIONS) if engine.complete else Task()
            if engine.takes_model or engine.name not in available(puzzle, instance, task):
                continue
            run = Run(instance, task, choose(puzzle, engine), Limits(self._seconds_for_a_search))
            try:
                results = [*run, run.result()]
            except InputError:
                if not puzzle.plans:
                    raise
                continue  # its moves disagree with each other, and `_audit_plans` will say how
            if results[-1].stopped == "interrupt":
                raise KeyboardInterrupt
            self.solutions = [result.solution for result in results if result.solution is not None]
            if self.solutions or results[-1].status == "unsolvable":
                self.report, self.are_best = replace(self.report, engine=engine.name), bool(results[0].optimal)
                return

    def _arguments(self) -> list[Arguments]:
        """The arguments of each model to build, such as its horizon."""
        puzzle, solution = self.puzzle, next(iter(self.solutions), None)
        built: list[Any] = []
        is_driven = puzzle.has_own_drive or puzzle.plans
        if is_driven and not (puzzle.model_arguments and self.report.engine):
            solution, built = self._drive()
        if not puzzle.model_arguments:
            if not built and (needed := needed_options(puzzle)):
                raise InputError(
                    f"verify can't tell which {needed[0].name} to build the model for: "
                    "give the puzzle `model_arguments`, or let its `drive` call `search.build`"
                )
            return list({_title(arguments): arguments for arguments in built}.values())[-MOST_DRIVEN_MODELS:] or [{}]
        cases = puzzle.model_arguments(self.instance, solution)
        cases = [cases] if isinstance(cases, Mapping) else list(cases)
        if puzzle.plans and puzzle.plans.shortest_only and self.solutions and self.are_best:
            cases.append({"horizon": len(self.solutions[0]), **puzzle.plans.shortest_only})
        return cases

    def _drive(self) -> tuple[Solution | None, list[Any]]:
        """What the puzzle's `drive` finds, not yet checked, and the arguments of the models that it builds."""
        search = ModelSearch(choose(self.puzzle, "cpsat"), Budget(time_limit=self._seconds_for_a_search))
        solution = None
        if not (self.puzzle.refute and self.puzzle.refute(self.instance)):
            with suppress(Stopped):
                for event in self.puzzle.drive(self.instance, Task(), search):
                    solution = getattr(event, "solution", solution)
        return solution, search.builds

    @property
    def _seconds_for_a_search(self) -> float:
        return min(ENGINE_SECONDS, self.budget.remaining / 2)

    def _audit(self, models: Mapping[str, Model]) -> None:
        """Models whose answers have one shape share their valid answers."""
        shapes: dict[object, list[ModelAudit]] = {}
        for title, model in models.items():
            self.audits.append(each := ModelAudit(title, Rulebook(model), self.instance, self.budget, self.random))
            shapes.setdefault(tuple(place.key for place in model.layout.places), []).append(each)
            each.check_solutions()
        for group in shapes.values():
            model = group[0].book.model
            candidates = Candidates(self.instance, group[0].book, self.budget, self.random)
            candidates.valid |= {values: None for each in group for values in each.solutions}
            by_moves = plans.of_length(self.instance, len(model.answer), self.budget) if self.puzzle.plans else ()
            for solution in (*self.solutions, *by_moves):
                if (values := values_of(model, solution)) is not None:
                    candidates.offer(values)
                elif not (self.puzzle.model_arguments or self.puzzle.has_own_drive):
                    for each in group:
                        each.note(fault=Fault("too-tight", solution, "the model's answer has another shape"))
            if sound := [each for each in group if not each.coverage.fault]:
                self._seek_lost_solutions(sound, candidates)

    def _seek_lost_solutions(self, group: list[ModelAudit], candidates: Candidates) -> None:
        covered = candidates.brute_force()
        near_misses: list[Values] = []
        for each in () if candidates.is_exhausted else group:
            for values in sampling.of_looser_models(each.book, self.budget, self.random, bool(each.solutions)):
                if not candidates.offer(values) and not candidates.valid:
                    near_misses.append(values)
        if not candidates.is_exhausted:
            candidates.explore(near_misses)
        for each in group:
            if each.check_accepts(candidates):
                each.note(brute_force=covered)
            each.note(tried=len(candidates.tried), crashed=candidates.crashed)
            for check in each.check_refutation, each.check_objective:
                if not each.coverage.fault:
                    check()
            each.note(finished=True)

    def _audit_plans(self) -> None:
        """The puzzle's moves and bounds. A fault is noted on the model of that length, or else on the first."""
        valid = [each.book.model.shaped(values) for each in self.audits for values in each.solutions]
        if (fault := plans.fault_in(self.instance, [*valid, *self.solutions], self.budget)) is None:
            return
        sound = [each for each in self.audits if not each.coverage.fault]
        for each in sorted(sound, key=lambda each: len(each.book.model.answer) != len(fault.solution))[:1]:
            each.note(fault=fault)


def _encodings(puzzle: Puzzle, arguments: Arguments) -> Iterator[dict[str, Any]]:
    """Every combination of the model's choices and switches, but for those that `arguments` settles."""
    choices: dict[str, Sequence[Any]] = {
        option.name: option.choices or (False, True)
        for option in puzzle.model_options
        if (option.choices or option.kind is bool) and option.name not in arguments
    }
    return (dict(zip(choices, values, strict=True)) for values in product(*choices.values()))


def _title(options: Arguments) -> str:
    return ", ".join(f"{name}={value}" for name, value in options.items()) or "the model"
