"""Finds which texts are alike, and joins their pages into clusters."""
