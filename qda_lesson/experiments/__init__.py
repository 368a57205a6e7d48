"""Estimators, validation and data: the mathematics joined to scikit-learn and pandas."""
