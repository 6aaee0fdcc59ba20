"""Scripts that build the bundled files."""
