"""The bots' levels, apart from the bots so that `--help` and the settings need not import them."""

LEVELS = ("easy", "normal", "hard")
