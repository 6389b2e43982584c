"""/party: the characters who play at a channel's table, in a fight or out of one."""
