# The production overlay.
