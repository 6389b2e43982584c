"""From what an action says (`blocks`) to what each reader gets (`messages`)."""
