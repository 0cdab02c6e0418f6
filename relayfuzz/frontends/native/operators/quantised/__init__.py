"""Quantised operators, for which q stands for scale * (q - zero_point).

Scales and zero points must be constants, so here they are attributes.
"""
