"""Computer players. Each is given only its seat's view, and returns one legal move."""
