"""Online-judge input and output."""
