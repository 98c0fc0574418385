"""The rules, the match log and the computer player: pure Python with no I/O.

Only the names that `engine.backgammon` exports are stable. All else may change in any release.
"""
