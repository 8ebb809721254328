"""The group, the cipher and the proofs. Knows no Durak."""
