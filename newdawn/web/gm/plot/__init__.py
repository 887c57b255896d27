"""The console's pages for the plot."""
