"""Past matches: their list, their reviews, their files, and the puzzles made from them."""
