"""Makes other people's text safe to print."""


def one_line(text: str) -> str:
    """Without the characters that would break the line, reverse it or steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
