"""Try the course where its tests do not run. Each check takes minutes, and needs the network."""
