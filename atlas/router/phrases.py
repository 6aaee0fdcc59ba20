from atlas.phrases import expand, words  # noqa: F401  (Moved: import them from atlas.phrases.)
