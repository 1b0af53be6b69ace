import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from job_assets.parsers.text.cleaning import clean_line, clean_text


def cleaned(text, **options):
    return clean_text(pl.Series([text, None, "Untouched."], dtype=pl.String), **options).to_list()[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "<h2>Us</h2>\n<p>We\nbake<br>bread.</p><ul>\n<li><p>Rye</p></li>\n<li>Oat</li></ul>",
            "Us\n\nWe bake\nbread.\n\n- Rye\n- Oat",
        ),
        ("&lt;p&gt;Fish &amp;amp; chips&lt;/p&gt;", "Fish & chips"),
        ("<p>Know your &lt;div&gt; tags</p>", "Know your <div> tags"),
        ('<p><a title="a > b" href=x>Link</a><script>alert(1)</script><!-- <p>no</p> --></p>', "Link"),
        ("Pay < 5 and > 3, in List<String>", "Pay < 5 and > 3, in List<String>"),
        ("One  \r\n\r\n\r\n\r\n• Two\xa0\xa0words", "One\n\n- Two words"),
        ("MÃ¼nchen â€“ today", "München – today"),
        ("<p>&nbsp;</p>", None),
        (r"Hi.\n\nDuties:\r\n\t• Cook\\n• Clean", "Hi.\n\nDuties:\n- Cook\n- Clean"),
        (r"<p>Us</p>\n<p>You</p>", "Us\n\nYou"),
        (r"Open C:\new\notes.\nThen \\server\new", "Open C:\\new\\notes.\nThen \\\\server\\new"),
    ],
)
def test_descriptions(text, expected):
    assert cleaned(text) == expected


def test_markdown():
    assert cleaned("## Us\n\n* **C\\#** and [Go](https://go.example)", is_markdown=True) == "Us\n\n- C# and Go"


def test_lines():
    assert clean_line(pl.Series(["R&AMP;D\n  lead", "\x1b", None])).to_list() == ["R&D lead", None, None]


@given(
    st.lists(
        st.sampled_from(["<p>", "</p>", "<li", ">", "&lt;", "&amp;", '"', "\n", " ", "Ã", "*"]) | st.text(max_size=3)
    )
)
def test_any_text_comes_out_trimmed_with_at_most_one_blank_line_in_a_row(pieces):
    text = cleaned("".join(pieces))
    assert text is None or (text and "\n\n\n" not in text and text == text.strip(" \n"))
