"""Ratings, leaderboards and statistics, worked out from finished matches."""
