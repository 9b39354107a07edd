# Whole programs. These join the judge layer.
