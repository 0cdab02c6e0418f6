"""Notes the forms that LegalizeOps declines by design, which it says in its log alone.

It leaves such a call as it is, and code generation then fails just as on one that was overlooked.
"""

from __future__ import annotations

import logging


class Refusals(logging.Handler):
    """A handler for all of a worker's logging, which keeps the last refusal for one script."""

    script = ""
    message = ""

    def listen(self, script: str) -> None:
        """Start on a job. The engines of one script share its module, and so its refusal."""
        logging.disable(logging.DEBUG)
        logging.basicConfig(level=logging.INFO, handlers=[self], force=True)
        if script != self.script:
            self.script, self.message = script, ""

    def emit(self, record: logging.LogRecord) -> None:
        if "legalize_ops" in record.pathname:
            self.message = record.getMessage()

    def explain(self, error: str) -> str:
        """Return the error, with the refusal first if it is one of code generation."""
        if not self.message:
            return error
        return error.replace(
            ": CodeGenVM", f": LegalizeOps declined it ({self.message}): CodeGenVM", 1
        )
