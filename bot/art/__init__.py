"""The deck and the table picture: descriptions in, PNG bytes out."""
