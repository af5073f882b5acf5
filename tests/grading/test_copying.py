import numpy as np

from grader.core.checks.copying import copied


def test_a_copy_shares_nothing_with_its_original_and_keeps_its_layout():
    matrix, boxes = np.asfortranarray(np.eye(2, 3)), np.array([[1], None], object)
    first, (second, [third]), new_boxes = copied((matrix, (matrix, [matrix]), boxes))
    assert first is second is third and first.flags.f_contiguous
    first[:] = 7
    new_boxes[0].append(2)
    assert matrix.sum() == 2 and boxes[0] == [1]
