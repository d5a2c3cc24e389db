"""Tables of predictions: delimited text, workbooks and Parquet."""
