"""The library's commands. Each is a short recipe over the other packages."""
