import errno
import os
import stat

import pytest

from tilewright import InputError
from tilewright.disk import write_atomically


def test_missing_folders_are_made(tmp_path):
    write_atomically(path := tmp_path / "new" / "folder" / "out.txt", ["one\n", "two\n"])
    assert path.read_text() == "one\ntwo\n"


def test_a_full_disk_keeps_the_old_file_and_leaves_nothing_else(tmp_path, monkeypatch):
    def fill_up(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := tmp_path / "out.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", fill_up)
    with pytest.raises(InputError, match=r"out\.txt: cannot be written: No space.*Free some"):
        write_atomically(path, "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.txt", "old")]


def test_an_interruption_leaves_no_half_file(tmp_path):
    def lines():
        yield "half"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_atomically(tmp_path / "out.txt", lines())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("target", ["file/out.txt", "folder", "x" * 300])
def test_a_place_that_cannot_hold_a_file_is_refused(tmp_path, target):
    (tmp_path / "file").touch()
    (tmp_path / "folder").mkdir()
    with pytest.raises(InputError, match="cannot be written"):
        write_atomically(tmp_path / target, "text")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["file", "folder"]


def test_a_replaced_file_keeps_its_links_and_permissions(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (b"new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, "text")
    assert os.read(reader, 10) == b"text"
    assert pipe.is_fifo()
    os.close(reader)
