"""LibreOffice saved the files named quote and unruled, and XlsxWriter the one in Excel's style."""

import io
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pytest
import xlsxwriter
from PIL import Image

from haggler.dialogue.attachments import MOST_BYTES, read_file, text_of
from haggler.dialogue.attachments.opening import UNREAD
from haggler.errors import InputError

FILES = Path(__file__).parent / "files"
QUOTE = [
    "Quotation 114, ex works",
    "Item\tQty\tUnit price\tDiscount\tLead time",
    "carton\t5000\t$1.19\t2.5%\t21 days",
    "tape, clear\t200\t2.05 €\t\t21 days",
    "纸护角\t1000\t¥0.021\t10%\t21 days",
    "Freight is billed separately.",
    "Valid until\t2027-01-31",
]
OUTLOOK = """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head>
<meta http-equiv="Content-Type" content="text/html; charset=Windows-1252">
<style><!-- p.MsoNormal {margin:0cm;} --></style></head><body><div class="WordSection1">
<p class="MsoNormal">Prices in
£:<o:p></o:p></p><p class="MsoNormal"><o:p>&nbsp;</o:p></p>
<table class="MsoTableGrid"><tr><td><p>Item</p></td><td><p>Qty</p></td><td><p>Price</p></td></tr>
<tr><td rowspan="2"><p>carton</p></td><td><p>1,000</p></td><td><p><s>1.60</s> 1.40</p></td></tr>
<tr><td><p>5,000</p></td><td><p>1.19</p></td></tr></table>
<p class="MsoNormal">Kind regards,<br>Sales Desk</p>
<table><tr><td><img src="cid:logo"></td><td><p>Tel: 0113 496 0000</p></td></tr></table>
<div style="border:none;border-top:solid #E1E1E1 1.0pt"><p class="MsoNormal"><b>From:</b> Buying
&lt;buy@harlow.example&gt;<br><b>Sent:</b> 04 January 2027 15:06<br><b>To:</b> Sales<br>
<b>Subject:</b> RFQ</p></div><p class="MsoNormal">Could you do 0.90?</p></div></body></html>"""
GMAIL = """<div dir="ltr"><div>We can do</div><blockquote style="margin:0 0 0 40px;border:none">
<div>1.19 each</div></blockquote></div><br><div class="gmail_quote"><div class="gmail_attr">On Mon,
4 Jan 2027 at 15:06, Harlow &lt;<a href="mailto:b@h.example">b@h.example</a>&gt; wrote:<br></div>
<blockquote class="gmail_quote" style="margin:0px 0px 0px 0.8ex;border-left:1px solid #ccc">
<div>Could you do 0.90?</div></blockquote><div>Net 30.</div></div>"""


def lines(text):
    return [line for line in text.replace("10.0%", "10%").splitlines() if line]


def mail(body="", html=None, charset="utf-8", attached=(), **headers):
    message = EmailMessage()
    for name, value in {"From": "sales@northpak.example", **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(body, charset=charset)
    if html:
        message.add_alternative(html, subtype="html", charset=charset)
        message.get_body().add_related(picture("PNG"), "image", "png", cid="<logo>")
    for name, data in attached:
        if isinstance(data, EmailMessage):
            message.add_attachment(data)
        else:
            message.add_attachment(data, "application", "octet-stream", filename=name)
    return message


def read(message):
    return text_of(message.as_bytes(), "quote.eml")


def picture(kind, pages=1):
    saved, page = io.BytesIO(), Image.new("L", (60, 80))
    page.save(saved, kind, save_all=pages > 1, append_images=[page] * (pages - 1))
    return saved.getvalue()


def zipped(name, data):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(name, data)
    return saved.getvalue()


@pytest.mark.parametrize("path", sorted(FILES.iterdir()), ids=lambda path: path.name)
def test_every_format_gives_the_same_rows_and_remarks(path):
    assert lines(read_file(path)) == QUOTE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
def test_delimited_text(encoding, separator):
    expected = [
        "纸箱报价单",
        "品名\t数量\t单价",
        "五层瓦楞纸箱\t5,000\t3.95",
        "以上价格含税，运费另计。",
    ]
    rows = [(row.split("\t") + [""] * 2)[:3] for row in expected]
    text = "\r\n".join(separator.join(f'"{c}"' if "," in c else c for c in row) for row in rows)
    assert lines(text_of(text.encode(encoding), "quote.CSV")) == expected


def printed(*placed):
    """A one-page PDF with each text at its place, in points from the bottom left."""
    marks = " ".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET" for x, y, text in placed)
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(marks)}>> stream
{marks}
endstream endobj
trailer
<</Root 1 0 R>>
%%EOF""".encode()


@pytest.mark.parametrize("drop", [0, 6], ids=["top", "centred"])
def test_wrapped_cells_of_an_unruled_table_are_joined(drop):
    pdf = printed(
        *[(50, 700 - drop, "Item"), (200, 700 - drop, "Qty"), (300, 700, "Unit")],
        *[(300, 688, "price"), (50, 660, "Hex bolt,"), (50, 648, "zinc plated")],
        *[(200, 660 - drop, "500"), (300, 660 - drop, "0.02"), (50, 636, "Freight extra")],
    )
    assert lines(text_of(pdf, "q.pdf")) == [
        "Item\tQty\tUnit price",
        "Hex bolt, zinc plated\t500\t0.02",
        "Freight extra",
    ]


def test_cells_as_excel_stores_them():
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet()
        accounting = book.add_format({"num_format": '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)'})
        sheet.merge_range("A1:A2", "bolt")
        sheet.write_column("B1", [0.021, 1.234], accounting)
        sheet.write_column("C1", [0.1 + 0.2, "=B2*2"])
    assert lines(text_of(saved.getvalue(), "q.xlsx")) == ["bolt\t$0.021\t0.3", "bolt\t$1.2340"]


def test_outlook_s_html_keeps_its_table_and_loses_its_thread():
    assert lines(read(mail("flattened", OUTLOOK, "cp1252"))) == [
        "Prices in £:",
        "Item\tQty\tPrice",
        "carton\t1,000\t1.40",
        "carton\t5,000\t1.19",
    ]


def test_gmail_s_html_keeps_what_is_indented_or_under_the_quote():
    assert lines(read(mail("flattened", GMAIL))) == ["We can do", "1.19 each", "Net 30."]


def test_attachments_follow_the_body_and_outlive_its_thread():
    thread = "From: Buying\nSent: 4 January 2027 15:06\nTo: Sales\nSubject: RFQ\n\nIs 0.90 fine?"
    inner = mail("含税，月结30天。", charset="gb2312")
    attached = [("报价.pdf", (FILES / "quote.pdf").read_bytes()), ("", inner)]
    assert lines(read(mail(thread, attached=attached))) == [*QUOTE, "含税，月结30天。"]
    assert lines(read(mail(f"FYI\n\n{thread}", Subject="FW: RFQ"))) == ["FYI", "Is 0.90 fine?"]


def test_flowed_lines_are_joined():
    message = mail("We can do \n1.19 each.\nNet 30.")
    message.set_param("format", "flowed")
    assert read(message) == "We can do 1.19 each.\nNet 30."


def test_an_automatic_reply_says_so():
    assert read(mail("Back on the 12th.", Auto_Submitted="auto-replied")).startswith(
        "Automatic reply:"
    )
    assert read(mail("1.19", Auto_Submitted="no")) == "1.19"


def test_an_attachment_that_cannot_be_read_is_never_passed_over():
    attached = [("scan.pdf", picture("PDF"))]
    assert lines(read(mail("1.19 each", attached=attached))) == ["1.19 each", UNREAD]
    with pytest.raises(InputError, match=r"quote\.eml: scan\.pdf: page 1 is a scan"):
        read(mail("See attached.", attached=attached))


def nested(depth):
    return mail("1", attached=[("", nested(depth - 1))] if depth else [])


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("q.pdf", lambda: picture("PDF"), "is a scan"),
        ("q.pdf", lambda: picture("PDF", 51), "limit of 50 pages"),
        ("q.pdf", lambda: b"%PDF-1.7 cut short", "damaged"),
        ("q.txt", lambda: picture("JPEG"), "is a picture"),
        ("q.txt", lambda: b" \n", "no text"),
        ("q.txt", lambda: b"1" * (MOST_BYTES + 1), "limit of 25 MB"),
        ("q.txt", lambda: b"1 " * 600_000, "1,000,000 characters"),
        ("q.xlsx", lambda: (FILES / "quote.xlsx").read_bytes()[:900], "damaged"),
        ("q.xlsx", lambda: zipped("xl/workbook.xml", bytes(51 * 2**20)), "50 MB unpacked"),
        ("q.docx", lambda: zipped("word/document.xml", "<a/>"), "not a spreadsheet"),
        ("q.eml", lambda: mail(html="1").as_bytes().replace(b"boundary", b"x"), "damaged"),
        ("q.eml", lambda: nested(4).as_bytes(), "more than 3 deep"),
        ("q.eml", lambda: mail(attached=[("a.txt", b"1")] * 21).as_bytes(), "20 attachments"),
        ("q.eml", lambda: mail(html="<div>" * 300 + "1").as_bytes(), "200 deep"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(name, make, cause):
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        text_of(make(), name)
