import gc

from posnoise_core.intake.readers.docx import read_docx
from posnoise_core.teaching.practice import practice_files


def test_a_word_files_trees_are_freed_without_the_garbage_collector():
    data = practice_files()["case/questioned.docx"]
    read_docx("warm.docx", data)
    gc.collect()
    gc.disable()
    try:
        read_docx("essay.docx", data)
        assert gc.collect() == 0
    finally:
        gc.enable()
