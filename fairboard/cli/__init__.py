"""The `fairboard` command: one module for each subcommand."""
