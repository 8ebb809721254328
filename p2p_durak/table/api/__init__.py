"""All that an interface needs of a peer: commands in, events and views out."""
