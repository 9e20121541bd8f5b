"""A Hypothesis strategy for small models that use every kind of constraint that has a translation."""

from hypothesis import strategies as st
from ortools.sat.python import cp_model

from cpuzzles.kit import Model

KINDS = (
    *("bool_or", "bool_and", "at_most_one", "exactly_one", "bool_xor", "linear", "unequal", "in_domain"),
    *("all_different", "element", "inverse", "maximum", "minimum", "absolute", "product", "division", "modulo"),
    *("allowed", "forbidden", "automaton", "circuit"),
)


@st.composite
def models(draw, objective=False, kinds=KINDS):
    """Some variables may be left out of the answer, and some constraints are enforced by literals."""
    model, small = Model(), st.integers(-2, 3)
    domains = draw(st.lists(st.sets(small, min_size=2, max_size=4), min_size=3, max_size=3))
    numbers = [model.new_int_var_from_domain(cp_model.Domain.from_values(sorted(values)), "") for values in domains]
    flags = [model.new_bool_var() for _ in range(4)]

    def some(make, least=1, most=3):
        return [make() for _ in range(draw(st.integers(least, most)))]

    def number():
        return draw(st.sampled_from(numbers + flags[:1]))

    def literal():
        flag = draw(st.sampled_from(flags))
        return ~flag if draw(st.booleans()) else flag

    def affine():
        return draw(st.sampled_from([1, 1, -1, 2])) * number() + draw(st.sampled_from([0, 0, 1, -1]))

    def total():
        return sum(draw(small) * number() for _ in range(draw(st.integers(1, 3))))

    def rows(width):
        return draw(st.lists(st.tuples(*[small] * width), min_size=1, max_size=12))

    def automaton():
        steps = draw(st.dictionaries(st.tuples(st.integers(0, 2), small), st.integers(0, 2), min_size=5, max_size=14))
        return model.add_automaton(some(number), 0, [0, 2], [(*start, end) for start, end in steps.items()])

    def circuit():
        pairs = draw(st.sets(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=6, max_size=11))
        arcs = [(tail, head, model.new_bool_var()) for tail, head in sorted(pairs)]
        flags.extend(arc[2] for arc in arcs)
        return model.add_circuit(arcs)

    def inverse():
        forward, backward = ([model.new_int_var(0, high) for high in (1, 2)] for _ in range(2))
        numbers.append(forward[0])
        return model.add_inverse(forward, backward)

    makers = {
        "bool_or": lambda: model.add_bool_or(some(literal, 0)),
        "bool_and": lambda: model.add_bool_and(some(literal, 0, 2)),
        "at_most_one": lambda: model.add_at_most_one(some(literal, 0)),
        "exactly_one": lambda: model.add_exactly_one(some(literal)),
        "bool_xor": lambda: model.add_bool_xor(some(literal)),
        "linear": lambda: model.add(total() <= draw(small)),
        "unequal": lambda: model.add(total() != draw(small)),
        "in_domain": lambda: model.add_linear_expression_in_domain(total(), cp_model.Domain.from_values([-2, 0, 1, 4])),
        "all_different": lambda: model.add_all_different(some(affine, 2)),
        "element": lambda: model.add_element(affine(), some(affine, 2), affine()),
        "inverse": inverse,
        "maximum": lambda: model.add_max_equality(affine(), some(affine)),
        "minimum": lambda: model.add_min_equality(affine(), some(affine)),
        "absolute": lambda: model.add_abs_equality(affine(), affine()),
        "product": lambda: model.add_multiplication_equality(affine(), some(affine, 2, 2)),
        "division": lambda: model.add_division_equality(number(), affine(), draw(st.sampled_from([-2, 2, 3]))),
        "modulo": lambda: model.add_modulo_equality(number(), affine(), draw(st.sampled_from([2, 3, flags[1] + 2]))),
        "allowed": lambda: model.add_allowed_assignments([number(), affine()], rows(2)),
        "forbidden": lambda: model.add_forbidden_assignments([number(), affine()], rows(2)),
        "automaton": automaton,
        "circuit": circuit,
    }
    for kind in draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=3)):
        constraint = makers[kind]()
        if kind != "circuit" and draw(st.integers(0, 2)) == 0:
            constraint.only_enforce_if(some(literal, 1, 2))
    model.answer = [*numbers[:2], numbers[-1] + flags[0], *flags[2:6]]
    if draw(st.integers(0, 2)) == 0:
        model.answer = [model.variable(index) for index in range(len(model.proto.variables))]
    if draw(st.integers(0, 3)) == 0:
        model.add_assumption(literal())
    if draw(st.integers(0, 3)) == 0:
        model.add_hint(numbers[0], draw(small))
    if objective:
        (model.maximize if draw(st.booleans()) else model.minimize)(total() + 2 * flags[1] + 1)
    return model
