"""The bundled banks."""
