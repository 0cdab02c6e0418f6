"""Spares Relay work that it has done before. docs/speed.md says why each part is sound."""
