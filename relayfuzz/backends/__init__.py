"""The backends, one for each IR of TVM. Each folder implements `program.backend.Backend`."""
