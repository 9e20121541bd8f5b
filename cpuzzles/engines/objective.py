"""A model's objective, read with care: merely looking at `proto.objective` would create one."""

from cpuzzles.kit import Bound, Model, Unsupported
from cpuzzles.kit.linear import Linear


def is_maximised(model: Model) -> bool:
    if model.proto.has_floating_point_objective():
        return bool(model.proto.floating_point_objective.maximize)
    return model.proto.has_objective() and model.proto.objective.scaling_factor < 0


def objective_of(model: Model) -> Linear:
    """The expression that the user wrote, whichever way it is optimised."""
    if not model.proto.has_objective():
        raise Unsupported("this needs an objective with whole coefficients")
    stored, sign = model.proto.objective, -1 if is_maximised(model) else 1
    return Linear(tuple(stored.vars), tuple(sign * weight for weight in stored.coeffs), sign * round(stored.offset))


def bound_on(model: Model, value: float) -> Bound:
    """The event that says that no solution is better than this."""
    return Bound(upper=value) if is_maximised(model) else Bound(lower=value)
