"""Comparisons of engines: fair runs, cross-checked answers, a folder that loses nothing, and its report."""
