"""What happens at a table: seats, moves, deadlines and computer turns. No Discord here."""
