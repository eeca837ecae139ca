import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haggler.dialogue.reader.channel import own_words

OFFER = "We can do $1.15 per carton, 18 days."
OURS = "Hello. We need 5,000 cartons. Could you do 0.90 USD?\nWhat is your lead time?"
QUOTED = "\n".join(f"> {line}" for line in OURS.splitlines())
OUTLOOK = (
    "From: Buying <buy@harlow.example>\nSent: Monday, January 4, 2027 3:06 PM\n"
    "To: Sales <sales@northpak.example>\nSubject: RFQ 14\n\n"
)
THREADS = [
    f"On Mon, 4 Jan 2027 at 15:06, Harlow <buy@harlow.example> wrote:\n{QUOTED}",
    f"On Mon, Jan 4, 2027 at 3:06\u202fPM Harlow <\nbuy@harlow.example> wrote:\n\n{QUOTED}",
    f"> On Jan 4, 2027, at 15:06, Harlow wrote:\n>\n{QUOTED}",
    f"On 04/01/2027 15:06, Harlow wrote:\n{OURS}",
    OUTLOOK + OURS,
    f"{'_' * 32}\n{OUTLOOK}{OURS}\n\n{OUTLOOK}Earlier, 1.40.",
    f"-----Original Message-----\n{OUTLOOK}{OURS}",
    f"*From:* Buying\n*Date:* Monday, 4 January 2027 at 15:06\n*To:* Sales\n*Subject:* RFQ\n{OURS}",
    "发件人： 采购部\n发送时间： 2027-01-04 15:06\n收件人： 销售\n主题： 询价\n单价3.2元可以吗？",
    '------------------ 原始邮件 ------------------\n发件人: "采购"<a@b.example>;\n单价3.2元？',
    "---- 回复的原邮件 ----\n| 发件人 | 采购<a@b.example> |\n| 日期 | 1月4日 15:06 |\n3.2元？",
    '在 2027-01-04 15:06:00，"采购" <a@b.example> 写道：\n单价3.2元可以吗？',
    "采购 <a@b.example> 于2027年1月4日周一 15:06写道：\n\n> 单价3.2元可以吗？",
]
FOOTERS = [
    "",
    "Best regards,\nAccount Manager | Northpak Inc.\nTel: 614-555-0142",
    "Kind regards\n\nSales Director\nFast Freight Ltd\n1200 Industrial Parkway, Suite 300\n"
    "Dayton, OH 45402\nT +1 (614) 555-0142 | M +1 614 555 0199\nwww.northpak.example",
    "-- \nSales Desk\nUnit 4, Mill Lane, Leeds LS1 4AB\nRegistered in England No. 01234567\n"
    "VAT No. GB 123 4567 89",
    "Sales Desk\nNorthpak\nsales@northpak.example",
    "Sent from my iPhone",
    "此致\n敬礼\n\n销售部\n东莞市某某包装有限公司\n手机：13800138000\n电话：0769-8888 6666\n"
    "地址：广东省东莞市长安镇工业路88号",
    "This e-mail and any attachments are confidential and intended solely for the\naddressee. If "
    "you have received it in error, do not copy it. Notify the\nsender within 24 hours.",
    "本邮件及其附件含有保密信息，仅限于发送给上面地址中列出的个人。如果您误收了本邮件，请立即删除。",
]


@pytest.mark.parametrize("footer", FOOTERS)
@pytest.mark.parametrize("thread", THREADS)
def test_only_the_offer_is_left(footer, thread):
    mail = f"Hi,\n\n{OFFER}\n\n{footer}\n\n{thread}\n"
    assert own_words(mail) == own_words(mail.replace("\n", "\r\n")) == f"Hi,\n\n{OFFER}"


@pytest.mark.parametrize("footer", FOOTERS[1:])
@pytest.mark.parametrize(
    "words",
    [
        "P.S. Tooling is billed separately.",
        "All prices exclude VAT.",
        "Actually, make that 1.12",
        "We close for two weeks in February.",
        "以上报价不含税，运费另计。",
        "carton\t5,000\t1.19",
        "Deal",
    ],
)
def test_words_after_a_signature_stay(footer, words):
    for gap in ("\n", "\n\n"):
        assert own_words(f"{OFFER}\n\n{footer}{gap}{words}").split() == f"{OFFER} {words}".split()


@pytest.mark.parametrize(
    ("mail", "own"),
    [
        (f"{THREADS[0]}\n\n{OFFER}", OFFER),
        ("On 4 Jan 2027, Harlow wrote:\n> Price?\n1.15\n> Lead time?\n18 days", "1.15\n\n18 days"),
        ("> My offer: $40\nToo high. $29.", "Too high. $29."),
        (f"No.\n\n> {'word ' * 14}and\n0.90 USD\n> Yes?", "No."),
        ("「采购：3.2元可以吗」\n- - - - - - - - - - - - - - -\n最低3.5", "最低3.5"),
        (f"See below.\n\n{OUTLOOK}Could you do 0.90? [Sales] No, 1.15.", "See below.\n\nNo, 1.15."),
        (f"1.15\n\n{OUTLOOK}{OURS}\n\nAll prices exclude VAT.", "1.15\n\nAll prices exclude VAT."),
        ("1.15\n\nRegards\nTel 0113 496 0000 | Prices exclude VAT", "1.15\n\nPrices exclude VAT"),
        (
            f"1.15\n\n{FOOTERS[7]} Quotes are valid for 7 days.",
            "1.15\n\nQuotes are valid for 7 days.",
        ),
        (f"---------- Forwarded message ---------\n{OUTLOOK}{OFFER}", OFFER),
        (OUTLOOK + OFFER, OFFER),
        (THREADS[0], ""),
    ],
)
def test_the_writer_s_words_are_kept_wherever_they_are(mail, own):
    assert own_words(mail) == own


def test_answers_typed_into_an_unmarked_quote_are_found_by_what_we_sent():
    mail = f"{OUTLOOK}Hello. We need 5,000 cartons. Could\nyou do 0.90 USD? No, 1.15.\n"
    mail += f"What is your lead time?\n18 days\n\n{OUTLOOK}Earlier, 1.40."
    assert own_words(f"In red.\n\n{mail}", [OURS]).split() == [
        "In",
        "red.",
        "No,",
        "1.15.",
        "18",
        "days",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1,000 pcs: 1.58\n>5,000 pcs: 1.42\n> 10,000 pcs - 1.35",
        "Thanks,\ncarton 1.19\ntape 2.05",
        "好的\n谢谢\n成交",
        "Acme Ltd\nFrom: Acme\nTo: Harlow\nDate: 4 January 2027\nSubject: Quotation\ncarton 1.19",
        "From: 1,000 pcs\nTo: 4,999 pcs\nPrice: 1.49",
        "On Monday you wrote:\n1.10 is the most.\nWe can do 1.19.",
        "Call me on 614-555-0142 if 1.19 works.\nSend the PO to orders@northpak.example please",
        "This quote is confidential.\nDelivered to 12 Mill Lane, Leeds LS1 4AB at 1.19",
        "Tel: 614-555-0142\n",
    ],
)
def test_what_only_looks_like_a_quote_or_a_signature_stays(text):
    assert own_words(text) == text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from("\n".join(THREADS + FOOTERS).splitlines()) | st.text(), max_size=12)
)
def test_an_offer_at_the_top_survives_whatever_follows(lines):
    assert own_words("\n".join([OFFER, "", *lines])).startswith(OFFER)
