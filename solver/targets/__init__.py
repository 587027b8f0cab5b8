"""What a puzzle file is compiled to: a program to submit, or a page to play."""
