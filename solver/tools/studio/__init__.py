"""`puzzle studio`. The server only passes messages: every puzzle is read, searched and written in a worker."""
