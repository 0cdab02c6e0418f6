"""The families of TVM. Each folder implements `program.backend.Backend`."""
