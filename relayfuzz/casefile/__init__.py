"""case.yaml: reads what people type, and writes cases that read back to the bit."""
