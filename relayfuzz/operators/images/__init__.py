"""The arithmetic on channels-first images that the records of several frontends share."""
