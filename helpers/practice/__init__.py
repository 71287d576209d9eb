"""The "Your turn" checks, one module per lecture. Reading one spoils its exercises."""
