"""One module for each thing that can be on screen: its state, and what its keys do."""
