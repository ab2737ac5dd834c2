"""What a character can do in Top Secret/S.I."""
