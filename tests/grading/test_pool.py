import os
from functools import partial
from itertools import count
from operator import call

import pytest

from grader.core.grading.pool import Pool, ProcessDied


def test_a_job_that_comes_again_is_not_sent_again():
    counter = partial(next, count())
    with Pool(1) as pool:
        jobs = [counter, counter, int, counter]
        assert [pool.submit(job).result() for job in jobs] == [0, 1, 0, 0]


def test_a_new_process_is_sent_the_job_of_the_one_that_died():
    with Pool(1) as pool:
        with pytest.raises(ProcessDied):
            pool.submit(call, os._exit, 1).result()
        assert pool.submit(call, abs, -2).result() == 2
