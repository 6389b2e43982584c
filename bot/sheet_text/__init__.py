"""The part of reading and writing a sheet that every game shares."""
