"""The `rummy-bot` command and its subcommands."""
