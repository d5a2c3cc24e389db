"""What a file is, by its first bytes, since exports are often misnamed."""

import re
from contextlib import suppress
from zipfile import BadZipFile, ZipFile

from metricsgui.io.encoding import is_text
from metricsgui.io.tables.opening.content import Content
from metricsgui.model import InputError
from metricsgui.model.base.messages import Notice

_NO_HEADER = rb"(?!\w*[,;|\t])"  # PAR1 and FEA1 may be the names of columns
_READ = {
    "workbook": rb"\xd0\xcf\x11\xe0",
    "zip": rb"PK\x03\x04",
    "parquet": rb"PAR1" + _NO_HEADER,
    "arrow": rb"ARROW1\0|\xff\xff\xff\xff..\0\0",
    "spss": rb"\$FL[23]",
    "stata": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0",
    "numpy": rb"\x93NUMPY",
}
_R = Notice(
    "“{name}” is R data, which is not read. In R, save the data frame with "
    'write.csv(data, "data.csv").'
)
_PICKLE = Notice(
    "“{name}” is a Python pickle, which is never opened, since it can run code. In Python, save "
    "the table with to_csv or to_parquet, or the arrays with numpy.savez."
)
_ARCHIVE = Notice("“{name}” is a compressed archive. Unpack it, and open the table inside.")
_DOCUMENT = Notice(
    "“{name}” is a document or a web page. Copy its table and paste it in the window, or save it "
    "from a spreadsheet as CSV."
)
_NOT_READ = {
    rb"RD[ABX][23]\r?\n|[XB]\n\0\0\0[\2\3]|A\r?\n[23]\r?\n\d{5,}\r?\n": _R,
    rb"\x80[\x02-\x05]": _PICKLE,
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB": Notice(
        "“{name}” is SAS data, which is not read. In SAS, save it as CSV with PROC EXPORT."
    ),
    rb".{40,80}ASCII SPSS PORT FILE": Notice(
        "“{name}” is in SPSS's portable format, which is not read. In SPSS, save it as .sav."
    ),
    rb"\x89HDF\r\n": Notice(
        "“{name}” is HDF5, which is not read. Save the table as CSV or Parquet, or the arrays "
        "with numpy.savez."
    ),
    rb"MATLAB \d\.\d MAT-file": Notice(
        "“{name}” is MATLAB data, which is not read. In MATLAB, save it as CSV with writetable."
    ),
    rb"SQLite format 3\0": Notice(
        "“{name}” is an SQLite database, which is not read. Export the table or the query as CSV."
    ),
    rb"FEA1" + _NO_HEADER: Notice(
        "“{name}” is in Feather's first version, which is not read. Save it again as Feather 2, "
        "Parquet or CSV."
    ),
    rb"%PDF-": Notice(
        "“{name}” is a PDF. Copy its table and paste it in the window, or type the four counts."
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0": Notice(
        "“{name}” is an image. Type the counts that it shows, or open the table that it came from."
    ),
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)\b|\{\\rtf": _DOCUMENT,
    rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar(  )?\0": _ARCHIVE,
}
_XZ, _BZIP2 = rb"\xfd7zXZ\0", rb"BZh\d1AY&SY"
_BZIP2_BLOCK = 1_000_000  # nothing comes out until a whole one is in


def kind_of(content: Content) -> str:
    """One of `_READ`, or "text". What is not read is refused, with the way out."""
    head = content.head
    kind = next((kind for kind, sign in _READ.items() if re.match(sign, head, re.DOTALL)), None)
    if kind:
        return _zipped_kind(content) if kind == "zip" else kind
    refusal = _refusal(head)
    if re.match(_XZ + b"|" + _BZIP2, head):  # as R compresses its data
        refusal = _refusal(_unpacked_head(content)) or _ARCHIVE
    if refusal:
        raise InputError(refusal.template, name=content.title)
    if not is_text(head):
        raise InputError(
            "“{name}” is not a table in any format that is read. Save it as CSV, in UTF-8.",
            name=content.title,
        )
    return "text"


def _refusal(head: bytes) -> Notice | None:
    return next((said for sign, said in _NOT_READ.items() if re.match(sign, head, re.DOTALL)), None)


def _unpacked_head(content: Content) -> bytes:
    import bz2
    import lzma

    unpacker = lzma.LZMADecompressor() if re.match(_XZ, content.head) else bz2.BZ2Decompressor()
    with content.open() as file, suppress(OSError, lzma.LZMAError):
        return unpacker.decompress(file.read(_BZIP2_BLOCK), 512)
    return b""


def _zipped_kind(content: Content) -> str:
    try:
        with content.open() as file:
            names = [name.lower() for name in ZipFile(file).namelist()]
    except (BadZipFile, NotImplementedError, ValueError):
        return "workbook"  # whose reader says that it is damaged
    if all(name.endswith(".npy") for name in names):
        return "numpy"
    if any(re.search(r"(workbook\d*\.(xml|bin)|^content\.xml)$", name) for name in names):
        return "workbook"
    if any(name.endswith("/data.pkl") for name in names):  # as PyTorch saves
        raise InputError(_PICKLE.template, name=content.title)
    is_office = "[content_types].xml" in names
    raise InputError((_DOCUMENT if is_office else _ARCHIVE).template, name=content.title)
