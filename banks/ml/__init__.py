"""An introductory machine-learning course."""
