"""Tables of predictions, in any format. `load` lists the stages of reading one."""
