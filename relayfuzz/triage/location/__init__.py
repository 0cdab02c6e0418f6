"""Finds the place in TVM's source where a fault lies."""
