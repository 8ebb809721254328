"""One machine at a table, as a state machine made of the other packages' parts."""
