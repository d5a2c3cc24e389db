"""Both areas, precision, recall and F1 with polars-ds: of a CSV, or by site in a Parquet file."""

import sys

import polars
import polars_ds

# Unnested last: as an expression, each field would be worked out afresh.
found = polars_ds.query_binary_metrics("label", "score_a").alias("found")
if sys.argv[1].endswith(".csv"):
    query = polars.scan_csv(sys.argv[1]).select(found)
else:
    query = polars.scan_parquet(sys.argv[1]).group_by("site").agg(found).sort("site")
print(query.collect().unnest("found").rename({"avg_precision": "pr_auc"}).write_json())
