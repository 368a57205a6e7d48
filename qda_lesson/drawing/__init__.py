"""Pictures. `figures` holds F1 to F7, `plots` the notebooks' other pictures, `marks` what both are made of."""
