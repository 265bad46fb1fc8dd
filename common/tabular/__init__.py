"""Reading and writing of CSV, TSV and xlsx tables, including rosters."""
