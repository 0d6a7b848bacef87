"""Adding what a site lacks from a CV, from pasted references or from a sheet."""
