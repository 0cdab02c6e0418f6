"""Relax as a language: blocks, branches, functions, tuples, shape values, casts and calls to TIR.

As in Relay, each construct is a node from tensors to a tensor, so a program stays flat.
"""
