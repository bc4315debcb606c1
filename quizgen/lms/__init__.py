"""Questions as a learning management system can ask them."""
