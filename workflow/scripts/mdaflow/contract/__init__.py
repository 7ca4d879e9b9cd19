"""What a method is given, how it is loaded, and the checks that every method must pass."""
