"""The lists that funders ask for. Each names whatever it leaves out."""
