"""The functions that `import cpuzzles` offers."""
