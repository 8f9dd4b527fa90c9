"""Cells, colours and charts."""
