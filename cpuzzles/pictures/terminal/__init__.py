"""Pictures on a terminal. Start with `rendering`."""
