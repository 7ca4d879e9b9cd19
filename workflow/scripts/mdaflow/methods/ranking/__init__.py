"""The parts of the `ranker` method. docs/ranker.md describes the model."""
