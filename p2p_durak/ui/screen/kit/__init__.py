"""What every page is built from: the terminal, a canvas, keys, colours and dialogs."""
