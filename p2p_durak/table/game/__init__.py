"""One game as this machine plays it: its seats' secrets, its entries, and who is away."""
