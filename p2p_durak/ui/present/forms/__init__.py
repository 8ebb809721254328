"""The forms: a new table, its rules, and the settings."""
