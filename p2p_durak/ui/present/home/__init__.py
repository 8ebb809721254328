"""The home page, and the forms and lists that it opens."""
