"""The rules of attack, Defense and damage."""
