import io

import pypdf


def pdf_text(data, pages=slice(None)):
    text = " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(data)).pages[pages])
    return " ".join(text.replace("\u200b", "").split())
