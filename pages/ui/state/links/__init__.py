"""How a setting is declared as a link parameter, and how its value is written and read."""
