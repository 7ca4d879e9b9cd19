"""The parts of the methods `ranker` and `ranker-gaps`. docs/ranker.md describes the model."""
