"""Any model, run by the python-constraint package."""
