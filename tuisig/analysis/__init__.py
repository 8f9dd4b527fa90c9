"""From a store to tables, statistics, figures and reports."""
