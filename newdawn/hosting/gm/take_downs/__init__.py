"""A GM's removal of what somebody has written or uploaded."""
