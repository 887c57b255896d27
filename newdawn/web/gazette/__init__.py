"""The gazette as a page, and the public pages that need no sign-in."""
