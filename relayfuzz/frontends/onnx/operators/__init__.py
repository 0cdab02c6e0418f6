"""ONNX's operators, by family. A record adds to an operator's schemas what they lack."""
