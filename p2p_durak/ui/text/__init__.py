"""The wording that all interfaces share, and its translations.

Code anywhere in the program writes a sentence as a `words.Text`: an English template and its
values. `i18n.tr` looks the template up in the gettext catalogues in `locale/`, and fills in the
values, with cards named in the player's style. So to change a template's English is to need a new
translation. `scripts/translations.py` maintains the catalogues.

Most of the other modules turn a view or an event into words, one subject each. `narrate` has the
lines of the log, `explain` and `house_rules` the rules, and `results` whatever is over. `glyphs`
knows which characters the terminal can show.
"""
