"""Jellyfish match text: the .mat and .txt files that nearly every program and site exports."""
