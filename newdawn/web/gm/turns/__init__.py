"""Running a turn, and looking back at its battles and rolls."""
