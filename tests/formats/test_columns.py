import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.base.kernels import as_array, interpreted
from graphwsd.formats import columns


@pytest.mark.parametrize("as_python", [False, True])
@given(
    data=st.lists(st.sampled_from([b"\t", b"\n", b"\r", b"\x0b", b"\x89", b"a", b"x" * 31]), max_size=99).map(b"".join)
)
def test_every_separator_is_found_wherever_the_blocks_end(as_python, data):
    found = np.empty(len(data) + 2, np.int32)
    with interpreted(as_python):
        count = columns._find_separators(as_array(data), found)
    assert found[:count].tolist() == [-1, *(match.start() for match in re.finditer(rb"[\t\n\r]", data)), len(data)]
