"""Play a friend: live through a relay, or by links alone."""
