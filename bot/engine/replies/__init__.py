"""From what a handler says (`blocks`) to what each reader gets (`messages`)."""
