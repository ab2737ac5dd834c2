"""What a character can do in [CLASSIFIED], one action to a module."""
