"""What the page keeps in the browser. Every name includes the site's path."""
