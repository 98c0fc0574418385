"""What the lessons, the coach, the review and the editor have in common."""
