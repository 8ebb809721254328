"""The page that the program opens on."""
