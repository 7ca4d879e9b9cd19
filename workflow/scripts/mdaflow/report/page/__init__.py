"""docs/results.md. Its prose is in results.md.jinja; every finding is computed."""
