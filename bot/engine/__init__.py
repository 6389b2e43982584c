"""One request: reading its action, checking rights, making changes, and settling who is told what."""
