"""The rules, the match log and the computer player: pure Python with no I/O."""
