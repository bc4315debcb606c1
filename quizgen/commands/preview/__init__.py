"""A gallery of draws for their author, and one draw in a notebook."""
