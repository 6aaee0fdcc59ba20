"""The steps of `scripts.build_data`, one file for each source."""
