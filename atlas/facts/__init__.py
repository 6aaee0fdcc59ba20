"""The bundled facts, and queries over them."""
