"""The lists that people get: what they are made from, their order, and their track record."""
