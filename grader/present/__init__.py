"""The lecture view: one demo at a time, full screen, through Voila."""
