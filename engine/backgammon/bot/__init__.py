"""The computer player's policy. The arithmetic is the kernel's, reached through `thinking`."""
