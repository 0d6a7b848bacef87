"""Recording what each page says, while Sphinx reads it."""
