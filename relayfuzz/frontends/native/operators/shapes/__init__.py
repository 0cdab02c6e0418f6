"""Operators that give the elements of a tensor another shape, by its axes alone."""
