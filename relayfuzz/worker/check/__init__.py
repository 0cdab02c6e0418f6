"""Reads a user's model as a list of layers.

A stranger's file is only ever opened here, where a crash costs one forked child.
"""
