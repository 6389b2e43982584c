"""/npc: a GM's private entries and saved encounters."""
