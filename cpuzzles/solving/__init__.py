"""The shared middle: choose an engine, run it within limits, check what it says, and make the result."""
