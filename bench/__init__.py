"""Benchmarks and evaluations. They run outside CI; docs/benchmark.md has their method and results."""
