"""The one error that building, writing or loading the site raises."""


class SiteError(Exception):
    """Its message names the cause in one line."""
