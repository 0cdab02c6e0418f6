"""The worker for a TVM that has Relay."""
