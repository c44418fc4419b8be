"""Matching keys: one string for all the ways to say a sentence."""
