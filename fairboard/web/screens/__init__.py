"""The screens and forms around the play screen."""
