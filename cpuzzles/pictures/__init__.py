"""One description of a board, drawn to the terminal, SVG, PNG or HTML."""
