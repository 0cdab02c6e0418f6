"""Reads a user's ONNX file as layers, for `check`."""
