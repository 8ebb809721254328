"""Who is here, and passing on to each neighbour what it lacks."""
