"""A real table, from arriving to leaving. `table.py` is the place, and the rest are its parts.

`visit.Visit` is shown while the table is being reached, and then opens a `table.Table`. That has a
`GamePlay` for the cards, and a `part.Part` for each other concern, such as leaving or getting
ready. `Table.offers` lists all that the player can do at a table.
"""
