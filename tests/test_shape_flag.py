import pytest

from onnxc.dialects.errors import InputError
from onnxc.terminal.input_flags import parse_input_shape


@pytest.mark.parametrize(
    "text",
    [
        "x:1,3,224",
        "x:1x3X224",
        "x:1 × 3 × 224",
        " x : 1, 3, 224 ",
        "x:1 3 224",
        "x:[1, 3, 224]",
        "x:(1,3,224,)",
        "'x:1,3,224'",
        '"x":"1,3,224"',
    ],
)
def test_spellings(text):
    assert parse_input_shape(text) == ("x", (1, 3, 224))


@pytest.mark.parametrize("name", ["serving/input:0", "onnx::Conv_7", "my input", "入力", "0"])
def test_odd_names(name):
    assert parse_input_shape(f"{name}:2,3") == (name, (2, 3))


@pytest.mark.parametrize("text", ["gain:", "gain:[]", "gain:( )"])
def test_scalars(text):
    assert parse_input_shape(text) == ("gain", ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,3,224", "the input's name"),
        (":1", "the input's name"),
        ("x=1,3", "a colon"),
        ("x:1,,3", "a size is missing"),
        ("x:-1,3", "'-1' is not a size"),
        ("x:max_len,3", "'max_len' is not a size"),
        ("x:1.5", "'1.5' is not a size"),
        ("x:[1,3", "is not a size"),
        ("x:1,0", "at least 1"),
        ("input:0", "ends the input's name"),
        ("x:" + "9" * 30, "too large"),
    ],
)
def test_mistakes(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_input_shape(text)
