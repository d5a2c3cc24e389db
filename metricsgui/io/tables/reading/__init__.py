"""Third stage: from the columns that have a role to the usable rows. `scan` lists the steps."""
