"""Draw a demo's frames ahead of need. This runs in the lecture's own kernel."""
