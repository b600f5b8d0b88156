import random

import numba
import numpy as np
import pytest

from tilewright.compiled.bits import extract, lowest_bit, popcount, unpacked
from tilewright.compiled.instructions import Instruction, numba_target
from tilewright.compiled.jit import inline, intrinsic, kernel
from tilewright.compiled.toolchain import VECTOR_WORDS
from tilewright.compiled.vectors import new_vectors, transpose

extract_by_shifts = inline(extract.__wrapped__)


@kernel
def operations(word, mask):
    return extract(word, mask), extract_by_shifts(word, mask), popcount(mask), lowest_bit(mask)


def test_an_instruction_and_its_portable_body_agree():
    chance = random.Random(0)
    for mask in (0, 1 << 63, 2**64 - 1, *(chance.getrandbits(64) for _ in range(100))):
        word = chance.getrandbits(64)
        places = [index for index in range(64) if mask >> index & 1]
        picked = sum((word >> place & 1) << index for index, place in enumerate(places))
        expected = picked, picked, len(places), min(places, default=64)
        words = np.uint64(word), np.uint64(mask)
        assert operations(*words) == expected
        assert (extract(*words), popcount(words[1]), lowest_bit(words[1])) == expected[1:]


@pytest.mark.parametrize("run", [transpose, transpose.__wrapped__])
def test_vectors_are_transposed_alike_when_compiled_and_in_python(run):
    words = new_vectors(64)
    words[:] = np.random.default_rng(0).integers(2**64, size=len(words), dtype=np.uint64)
    before = unpacked(words).reshape(64, VECTOR_WORDS, 64)
    run(words, 0)
    assert (unpacked(words).reshape(before.shape) == before.transpose()).all()


def negate(_context, builder, _signature, arguments):
    return builder.neg(arguments[0])


@intrinsic(Instruction("int64(int64)", negate, lambda target: True))
def suited(number):
    return number


@intrinsic(Instruction("int64(int64)", negate, lambda target: "no-such" in target.features))
def unsuited(number):
    return number


@kernel
def both(number):
    return suited(number), unsuited(number)


def test_an_instruction_is_used_only_where_it_suits():
    assert both(3) == (-3, 3)


@pytest.mark.parametrize(
    ("listed", "avx", "features"),
    [("", 1, set()), ("+avx2,-sse4a,+bmi2", 1, {"avx2", "bmi2"}), ("+avx2,+bmi2", 0, {"bmi2"})],
)
def test_the_target_is_what_numba_is_set_to(monkeypatch, listed, avx, features):
    for name, value in {"CPU_NAME": "generic", "CPU_FEATURES": listed, "ENABLE_AVX": avx}.items():
        monkeypatch.setattr(numba.config, name, value)
    assert numba_target() == ("generic", features)
