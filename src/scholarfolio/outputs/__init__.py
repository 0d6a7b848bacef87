"""From the Catalog to references, exports, feeds and CVs."""
