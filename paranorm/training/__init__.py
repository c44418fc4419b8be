"""Fit the weights of every task to its labels. For developers: bin/fit-weights runs it."""
