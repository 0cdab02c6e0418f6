"""Relay as a language: tuples, branches, functions, recursion, ADTs, references and `Any`.

Each construct is a node from tensors to a tensor, so a program stays flat, and whatever evaluates,
shrinks or compares programs treats it as one more operator. Only its source is special.
"""
