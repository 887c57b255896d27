"""The advisers who run a nation at home. `government.py` is the way in."""
