"""The page: Python that runs in the browser."""
