"""All that an interface needs of a peer: commands in, events and views out.

An interface sends a `commands.Command`, and is given `events.Update`s. Each update has the events
that have just happened and a whole `views.TableView` of the table after them, so an interface need
not work the state out from events. A command that can't be carried out comes back as a `Refused`
event.

Bots use `prompts` instead: the peer lists the seats that have a move to decide, and takes an
`Answer` for each.
"""
