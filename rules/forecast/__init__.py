"""How a fight is likely to go: worked out by playing it, or guessed from Combat Values."""
