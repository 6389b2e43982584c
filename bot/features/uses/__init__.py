"""/use: what a trait or an item does when it is used."""
