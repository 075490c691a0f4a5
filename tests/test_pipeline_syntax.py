import contextlib
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onnxc.dialects.errors import InputError
from onnxc.pipelines.syntax import (
    PassCall,
    did_you_mean,
    format_pipeline,
    parse_pipeline,
    pipeline_error,
)


def test_options():
    (call,) = parse_pipeline(r'p{a=4.10 b=x,y c="q r" d={x,y} e={} f g={x} h="C:\dir"}')
    assert call.options == {
        "a": "4.10",
        "b": ("x", "y"),
        "c": "q r",
        "d": ("x", "y"),
        "e": (),
        "f": "true",
        "g": ("x",),
        "h": r"C:\dir",
    }


def test_nesting_and_comments():
    text = "builtin.module( a, # one\n b(),// two\n), c// three"
    inner = (PassCall("a"), PassCall("b", nested=()))
    assert parse_pipeline(text) == (PassCall("builtin.module", nested=inner), PassCall("c"))
    assert parse_pipeline(" # nothing") == ()


def test_positions_place_the_caret():
    text = "cse,fold{limit=9}"
    call = parse_pipeline(text)[1]
    assert (call.position, call.option_positions, call.value_positions) == (
        (4, {"limit": 9}, {"limit": 15})
    )
    assert str(pipeline_error(text, 4, "no")) == f"pass pipeline: no\n  {text}\n      ^"


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("a,^,b", "expected a pass name"),
        ("a ^b", "expected ',' between passes"),
        ("a{x=1^", "missing a closing '}'"),
        ("m(a^", "missing a closing ')'"),
        ("a^)", "closes nothing"),
        ("a{x=^}", "expected a value"),
        ('a{x=^"b}', "never closed"),
        ("a{x=1^, y=2}", "separate options with spaces"),
        ("a{x=1 ^x=2}", "given twice"),
        ("a^=1", "options go in braces"),
        ("a,^@file", "whole pipeline"),
    ],
)
def test_mistakes(marked, cause):
    with pytest.raises(InputError) as raised:
        parse_pipeline(marked.replace("^", ""))
    message, _, caret = str(raised.value).splitlines()
    assert cause in message
    assert caret.index("^") - 2 == marked.index("^")


def test_nesting_is_limited():
    with pytest.raises(InputError, match="nest at most"):
        parse_pipeline("a(" * 5000 + ")" * 5000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    path = tmp_path / "passes.txt"
    path.write_bytes("# café\r\na,\r\n\tb{x=1}\r\n".encode(encoding))
    calls = parse_pipeline(f"@{path}")
    assert calls == parse_pipeline("a,b{x=1}")
    error = pipeline_error(f"@{path}", calls[1].position, "no")
    assert str(error) == f"{path}:3:2: no\n   b{{x=1}}\n   ^"


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="cannot read the pipeline file"):
        parse_pipeline(f"@{tmp_path}/absent")


def test_did_you_mean():
    choices = ["canonicalize", "cse", "legalize-for-opencv"]
    assert did_you_mean("Canonicalise", choices) == "; did you mean 'canonicalize'?"
    assert "legalize-for-opencv" in did_you_mean("opencv", choices)
    assert did_you_mean("zzz", choices) == ""


def test_lark_is_imported_lazily():
    script = "import sys, onnxc.pipelines.syntax; sys.exit('lark' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


NAMES = st.from_regex(r"[a-z][a-z.-]{0,5}", fullmatch=True)
OPTIONS = st.dictionaries(NAMES, st.text() | st.lists(st.text(), max_size=3).map(tuple), max_size=3)
CALLS = st.recursive(
    st.builds(PassCall, NAMES, OPTIONS),
    lambda inner: st.builds(PassCall, NAMES, OPTIONS, st.lists(inner, max_size=2).map(tuple)),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None)
@given(st.lists(CALLS, max_size=3).map(tuple))
def test_parsing_undoes_formatting(calls):
    assert parse_pipeline(format_pipeline(calls)) == calls


@settings(derandomize=True, deadline=None, max_examples=1000)
@given(st.text("ab,{}()=\"'\\#/ \n\0é"))
def test_any_text_parses_or_is_refused(text):
    with contextlib.suppress(InputError):
        parse_pipeline(text)
