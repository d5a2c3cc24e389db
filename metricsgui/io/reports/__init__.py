"""A report: `sections` builds one tree, and each format only writes it out."""
