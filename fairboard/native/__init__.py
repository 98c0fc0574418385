"""Adapters for everything outside the browser."""
