"""The ways into TVM. Each folder implements `program.frontend.Frontend`."""
