"""Relay operators. Each meaning follows the operator's documentation, never TVM's output."""
