"""Rush Hour move by move: what the searches need, and how a plan is shown. The model and checker use none of it."""

from cpuzzles.kit import Plans
from cpuzzles.models.rushhour_plans import states
from cpuzzles.models.rushhour_plans.display import draw, fact, words

__all__ = ["PLANS", "fact"]

PLANS = Plans(
    start=states.start,
    moves=states.moves,
    is_goal=states.is_goal,
    lower_bound=states.lower_bound,
    goals=states.goals,
    moves_back=states.moves,
    words=words,
    draw=draw,
    shortest_only={"repeat": False},
)
