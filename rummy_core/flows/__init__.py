"""How a hand is played, from the first draw to the last card."""
