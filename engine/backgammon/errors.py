"""What the rules raise. Every message is fit to show to a player."""


class BackgammonError(ValueError):
    """Base of every error below."""


class UnreadableError(BackgammonError):
    """Text that is not in the format it should be in."""


class ImpossibleError(BackgammonError):
    """A position, roll, score or set of terms that cannot occur."""


class IllegalActionError(BackgammonError):
    """An action that the rules do not allow now."""
