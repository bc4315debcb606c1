"""What lets a problem, a question or a draw display itself in a notebook."""

import quizgen


class Displayed:
    def _repr_html_(self) -> str:
        # Writing HTML is a higher layer's work, so it is reached by its public name, when wanted.
        return quizgen.as_html(self)
