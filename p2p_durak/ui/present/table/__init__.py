"""A real table, from arriving to leaving. `table.py` is the place, and the rest are its parts."""
