"""Conflicts, ambiguity and steps for any model, from its named rules; and holding a model against its checker."""
