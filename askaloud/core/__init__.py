"""What a question means and what a database holds."""
