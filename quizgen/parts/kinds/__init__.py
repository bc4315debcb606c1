"""One module for each kind of part: the class that authors write, and its key.

Marking imports every one of them, and must start without sympy. So a kind imports what needs
sympy, which is most of `content` and `solving`, inside the methods that solve it.
"""
