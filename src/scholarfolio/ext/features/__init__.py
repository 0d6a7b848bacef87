"""What a reader sees. A feature has its directive, ``draw`` for pages and ``gather`` for print."""
