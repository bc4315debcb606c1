"""QTI 3.0."""

from functools import partial

from quizgen.lms.writers import qti
from quizgen.lms.writers.qti_spelling import QTI_3

write_item = partial(qti.write_item, QTI_3)
package = partial(qti.package, QTI_3)
