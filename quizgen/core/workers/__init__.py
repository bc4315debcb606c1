"""Running work in other processes, and stopping it."""
