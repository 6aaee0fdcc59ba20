"""Facts put into sentences, tables and pictures, in the asker's language."""
