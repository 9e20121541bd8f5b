"""The four core puzzles: each has its instance, checker, text forms, hand-written solvers and generator."""
