"""QTI 2.1."""

from functools import partial

from quizgen.lms.writers import qti
from quizgen.lms.writers.qti_spelling import QTI_21

write_item = partial(qti.write_item, QTI_21)
package = partial(qti.package, QTI_21)
