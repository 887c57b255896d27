"""Setting a game up: the wizard, scenarios and spreadsheets."""
