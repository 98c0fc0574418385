"""Experience, achievements and chips, as the page keeps and shows them."""
