"""Reading a typed reply and marking it against its key."""
