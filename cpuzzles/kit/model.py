"""OR-Tools' CpModel, with an answer, named rules, global constraints and preferred solver settings."""

from cpuzzles.kit.modelling import (
    components,
    connectivity,
    loops,
    partitions,
    patterns,
    scheduling,
    sized_regions,
    tilings,
)
from cpuzzles.kit.modelling.answers import AnswerModel
from cpuzzles.kit.modelling.core import BUILDING_FOR as BUILDING_FOR
from cpuzzles.kit.modelling.core import Expression as Expression
from cpuzzles.kit.modelling.core import Given as Given
from cpuzzles.kit.modelling.core import Rule as Rule
from cpuzzles.kit.modelling.variables import Cells as Cells


class Model(AnswerModel):
    """A real `CpModel`. Solutions are told apart, counted and shown by `answer` alone.

    The constraints below are made of CP-SAT's own, so every engine runs them. Outside `with model.rule(...)`, each
    names its own rules.
    """

    add_connected = connectivity.add_connected
    add_acyclic = connectivity.add_acyclic
    add_component = components.add_component
    add_loop = loops.add_loop
    add_path = loops.add_path
    add_partition = partitions.add_partition
    add_sized_regions = sized_regions.add_sized_regions
    add_tiling = tilings.add_tiling
    add_regions = tilings.add_regions
    add_no_block = patterns.add_no_block
    add_none_adjacent = patterns.add_none_adjacent
    add_bars = patterns.add_bars

    add_no_overlap_2d = scheduling.add_no_overlap_2d
    add_reservoir_constraint_with_active = scheduling.add_reservoir_constraint_with_active
