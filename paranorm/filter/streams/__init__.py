"""Carry blocks of lines, or batches of values, through a Normalizer."""
