"""Pure functions that paint a view onto a canvas."""
