"""Many classes together: by their k×k table, their scores, their order, and against each other."""
