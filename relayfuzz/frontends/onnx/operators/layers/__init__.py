"""The layers of neural networks.

Most have a function of their own in place of onnx.reference's, which for them loops in Python over
elements, or departs from the specification. Each is still held against onnxruntime.
"""
