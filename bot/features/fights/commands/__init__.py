"""The subcommands of /fight."""
