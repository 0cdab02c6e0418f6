"""The records that are drawn for the converters of Relax alone."""
