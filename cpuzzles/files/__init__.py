"""Bytes to text and tables, and back: encodings, CSV, workbooks, size limits and safe writes."""
