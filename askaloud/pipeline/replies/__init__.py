"""What is said back: chips, a summary and an explanation."""
