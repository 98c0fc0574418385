"""What play adds up to: ratings, experience, achievements and chips."""
