"""The benchmark behind docs/speed.md. Run it with: nox -s bench"""
