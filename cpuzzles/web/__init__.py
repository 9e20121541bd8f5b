"""Minesweeper in a browser. The rules run here, in Python; the page only shows what a player may see."""
