import pytest

from tilewright import InputError
from tilewright.input.settings import read_budget


@pytest.mark.parametrize("size", ["2GB", "2 gb", " 2G ", "2GiB", "2048MB", "2.0g", 2**31])
def test_memory_is_counted_in_powers_of_two(size):
    assert read_budget(memory=size).memory == 2**31


@pytest.mark.parametrize("size", ["lots", "2", "1kB", "-2GB", "1,5GB", "2GB 500"])
def test_what_is_no_size_is_refused(size):
    with pytest.raises(InputError, match="1 MB or more"):
        read_budget(memory=size)
