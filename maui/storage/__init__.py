"""The file format of models and tables, its migrations, and the bundled files."""
