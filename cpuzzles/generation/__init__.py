"""New instances. `sets` makes them from any generator, `from_clues` serves those that draft clues, `grading` rates."""
