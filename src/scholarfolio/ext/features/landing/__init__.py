"""The blocks of a landing page.

Each is read into ordinary nodes, which are its plain form in documents and under other builders.
Only the website draws it again.
"""
