"""Drawing a PDF's page in a process of its own, which can be stopped.

A file of a few kilobytes can hold millions of lines, and nothing in its header says so.
"""

import pickle
import subprocess
import sys
from contextlib import closing
from typing import NamedTuple

from PIL import Image

from campaign import limits
from campaign.texts.pictures import memory
from rules.refusal import Refusal

DPI = 200
LEAST_SIDE = 2000  # pixels; a small page is read with the same pinch as a large one
PROCESS_MEMORY = 800_000_000  # bytes, for the page's pictures, its drawing and Python


class Drawn(NamedTuple):
    pages: int  # in the whole file
    image: Image.Image | None  # None past the last


def draw(content: bytes, name: str, index: int, longest_side: int) -> Drawn:
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", f"from {__name__} import answer; answer()"],
            input=pickle.dumps((content, name, index, longest_side, limits.PICTURE_MEMORY)),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=limits.PDF_PAGE_SECONDS,
            check=True,
            start_new_session=True,  # or the server's Ctrl-C would pass for a fault in the file
        )
    except subprocess.SubprocessError:
        raise Refusal(
            f"{name} is too intricate: page {index + 1} takes over {limits.PDF_PAGE_SECONDS}"
            " seconds or too much memory to draw. Save that page as a JPEG or PNG."
        ) from None
    drawn: Drawn | Refusal = pickle.loads(done.stdout)
    if isinstance(drawn, Refusal):
        raise drawn
    return drawn


def answer() -> None:
    """The other process."""
    if sys.platform == "linux":  # other systems have only the timeout
        from resource import RLIMIT_CPU, RLIMIT_DATA, setrlimit

        setrlimit(RLIMIT_DATA, (PROCESS_MEMORY,) * 2)
        setrlimit(RLIMIT_CPU, (limits.PDF_PAGE_SECONDS,) * 2)  # in case the server is killed
    try:
        pickle.dump(_draw(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
    except Refusal as refusal:
        pickle.dump(refusal, sys.stdout.buffer)


def _draw(content: bytes, name: str, index: int, longest_side: int, most_memory: int) -> Drawn:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(content)) as document:
            if index >= len(document):
                return Drawn(len(document), None)
            document.init_forms()  # or what is typed into a form's boxes is not drawn
            with closing(document[index]) as sheet:
                pictures = sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
                memory.check_pdf_page(pictures, name, index + 1, most_memory)
                points = max(sheet.get_size())
                side = min(max(points / 72 * DPI, LEAST_SIDE), longest_side)
                # PDFium rounds the size up.
                with closing(sheet.render(scale=(side - 0.01) / points)) as drawn:
                    return Drawn(len(document), drawn.to_pil().convert("RGB"))
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise Refusal(f"{name} is locked with a password. Save a copy without one.") from None
        raise Refusal(f"{name} is not a whole PDF.") from None
