"""What an author writes: problems, questions and parts."""
