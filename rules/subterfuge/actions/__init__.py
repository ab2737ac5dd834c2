"""What a character can do in Subterfuge & Submachine Guns."""
