"""Families of wordings that mean the same: finding them, and showing where they vary."""
