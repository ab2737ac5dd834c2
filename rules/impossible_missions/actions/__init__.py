"""What a character can do: each action has a form, odds and a procedure."""
