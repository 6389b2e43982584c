"""/ask: one message that fills in as each player rolls."""
