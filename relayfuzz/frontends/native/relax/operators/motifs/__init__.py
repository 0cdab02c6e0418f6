"""The patterns that Relax's passes rewrite, and near misses that they must leave alone."""
