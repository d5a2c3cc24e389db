"""Whether one test's lead over another could be chance, and which test therefore wins."""
