"""What members can do. A button and its slash command call the same function."""
