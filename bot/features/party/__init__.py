"""/party: the characters who play in a campaign, in a fight or out of one."""
